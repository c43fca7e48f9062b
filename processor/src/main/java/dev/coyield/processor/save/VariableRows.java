package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.save.Wording.Phrase;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/**
 * Makes and numbers the rows of a table's variables. Each of the user's has one, saved or not, so
 * that the runtime can tell a new variable from a renamed one.
 *
 * <pre>{@code
 * int kills = 0;   →  variable; name kills; declared 41d7; scope 0 5; type int | field 1; literal I0
 * }</pre>
 */
final class VariableRows {
  private static final List<String> HOLDS =
      List.of("dev.coyield.Scope.Hold", "dev.coyield.Co.Effect", "dev.coyield.Permits.Permit");

  private final Javac javac;
  private final Wording wording;
  private final TypeText types;
  private final Machine machine;
  private final List<Machine.Field> fields;
  private final Map<String, Integer> fieldNumbers = new HashMap<>();
  private final List<Row> rows = new ArrayList<>();

  /** By the element of a user's variable, and by the row's text for any other. */
  private final Map<Object, Integer> numbers = new HashMap<>();

  /** The fields are numbered by their names, so that no hot swap changes a number. */
  VariableRows(Body body, BodyOutline outline, Wording wording, TypeText types, Machine machine) {
    this.javac = body.javac();
    this.wording = wording;
    this.types = types;
    this.machine = machine;
    this.fields =
        machine.fields().stream().sorted(Comparator.comparing(Machine.Field::name)).toList();
    fields.forEach(field -> fieldNumbers.put(field.name(), fieldNumbers.size()));
    Set<Element> closed = closedIn(body.method().path());
    for (BodyOutline.Declaration declaration : outline.declarations()) {
      Element variable = requireNonNull(javac.element(declaration.path()));
      if (!Set.of("", "_").contains(Locals.nameOf(variable))) {
        numberOf(variable, () -> declared(declaration, variable, closed.contains(variable)));
      }
    }
  }

  private Row declared(BodyOutline.Declaration declaration, Element variable, boolean isClosed) {
    TreePath path = declaration.path();
    Wording.Piece text = wording.text(phraseOf(path));
    List<String> others = text.names().subList(1, text.names().size());
    Row row =
        named(variable)
            .add("declared", new Wording.Piece(text.hash(), others))
            .add("scope", List.of(declaration.first(), declaration.last()));
    if (variable.getKind() == ElementKind.RESOURCE_VARIABLE) {
      row.add("open", "try");
    } else if (HOLDS.stream().anyMatch(each -> javac.supertype(variable.asType(), each) != null)) {
      row.add("open", "hold");
    }
    if (isClosed) {
      row.addUnstored("closed", true);
    }
    Tree value = ((VariableTree) path.getLeaf()).getInitializer();
    Object literal =
        value == null ? null : Literals.valueOf(TreeWalk.unwrap(new TreePath(path, value)));
    return literal == null
        ? row
        : row.addUnstored("literal", Literals.encodeAs(literal, variable.asType(), javac));
  }

  private static Row named(Element variable) {
    return new Row("variable").add("name", Locals.nameOf(variable));
  }

  /** A declaration, with whatever gives the variable its first value. */
  private static Phrase phraseOf(TreePath declaration) {
    TreePath around = declaration.getParentPath();
    Tree parent = around.getLeaf();
    if (parent instanceof MethodTree method) {
      int index = method.getParameters().indexOf(declaration.getLeaf());
      return new Phrase("parameter " + index, List.of(declaration), false);
    } else if (parent instanceof EnhancedForLoopTree loop) {
      return Phrase.of(declaration, new TreePath(around, loop.getExpression()));
    } else if (around.getParentPath().getLeaf() instanceof InstanceOfTree test) {
      return Phrase.of(declaration, new TreePath(around.getParentPath(), test.getExpression()));
    }
    return Phrase.of(declaration);
  }

  /** The variables that the body closes, by a call or as a resource that it only names. */
  private Set<Element> closedIn(TreePath method) {
    Set<Element> closed = new HashSet<>();
    TreeWalk.forEach(
        method,
        path -> {
          Element local = Locals.at(path, javac);
          Tree parent = path.getParentPath().getLeaf();
          if (local != null
              && (parent instanceof TryTree
                  || (parent instanceof MemberSelectTree select
                      && select.getIdentifier().contentEquals("close")))) {
            closed.add(local);
          }
        });
    return closed;
  }

  /** The number of a user's variable that is saved as a value of this type. */
  int ofLocal(Element local, Type type) {
    int number = numberOf(local);
    rows.get(number).add("type", types.of(type));
    return number;
  }

  int numberOf(Element local) {
    boolean isHold = HOLDS.stream().anyMatch(each -> javac.supertype(local.asType(), each) != null);
    return numberOf(local, () -> named(local).add("open", isHold ? "hold" : ""));
  }

  /** The number of {@code this}. */
  int ofSelf(Variable self) {
    return ofOther(new Row("variable").add("role", "this").add("name", "this"), self);
  }

  /** The number of a temporary, or of something else that has no declaration. */
  int ofOther(Row row, Variable variable) {
    row.add("type", types.of(variable.type()));
    if (machine.fieldOf().containsKey(variable)) {
      row.addUnstored("field", fieldOf(variable));
    }
    return numberOf(row.toString(), () -> row);
  }

  /** The number of a user's variable that lives in a field of the machine. */
  int ofField(Element local, Variable variable) {
    int number = ofLocal(local, variable.type());
    rows.get(number).addUnstored("field", fieldOf(variable));
    return number;
  }

  int fieldOf(Variable variable) {
    return requireNonNull(fieldNumbers.get(requireNonNull(machine.fieldOf().get(variable)).name()));
  }

  private int numberOf(Object key, Supplier<Row> row) {
    return numbers.computeIfAbsent(
        key,
        unused -> {
          rows.add(row.get());
          return rows.size() - 1;
        });
  }

  /** In the order of their numbers. */
  List<Machine.Field> fields() {
    return fields;
  }

  Stream<Row> rows() {
    return rows.stream();
  }
}
