package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.save.Temporaries.Temporary;
import dev.coyield.processor.save.Wording.Phrase;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * Lists the values that are saved at a place, and says which of them the script has made.
 *
 * <pre>{@code
 * needs 0 3; spare 2; made 3:1 2:1; kept 3
 * }</pre>
 *
 * <p>The numbers are those of variables. A spare one is made and in scope, but never read again.
 * Each made one has its depth, and is kept unless the script may have given it away.
 */
final class Needs {
  private final SaveableMethod source;
  private final Machine machine;
  private final Body body;
  private final Javac javac;
  private final TypeText types;
  private final VariableRows variables;
  private final LiveVariables live;
  private final MadeValues made;
  private final Escapes escapes;
  private final Order order;
  private final Map<Element, List<TreePath>> escapesOf = new HashMap<>();

  Needs(
      SaveableMethod source,
      Machine machine,
      TypeText types,
      VariableRows variables,
      LiveVariables live) {
    this.source = source;
    this.machine = machine;
    this.body = source.body();
    this.javac = body.javac();
    this.types = types;
    this.variables = variables;
    this.live = live;
    this.made = source.made();
    this.escapes = new Escapes(body.method(), javac);
    this.order = new Order(body);
  }

  Row atStart(Row row) {
    Values values = new Values(null);
    values.addNeeded(live.atStart());
    return values.describe(row);
  }

  Row atPoint(Row row, TreePath point, boolean isClosing, List<Temporary> temporaries) {
    Set<Element> read =
        new LinkedHashSet<>(
            isClosing ? live.whileClosing(point.getLeaf()) : live.after(point.getLeaf()));
    read.addAll(source.readLateAt(body.end(point.getLeaf())));
    warnOfStreams(read, point);
    Values values = new Values(point);
    values.addNeeded(read);
    temporaries.forEach(values::addNeeded);
    made.inScopeAt(point.getLeaf()).stream()
        .filter(each -> !read.contains(each))
        .forEach(values::addSpare);
    return values.describe(row);
  }

  Row ofLambda(Row row, SavedLambdas.Moved moved, Wording wording) {
    List<Integer> needs = new ArrayList<>();
    for (SavedLambdas.Origin origin : moved.origins()) {
      Variable captured = moved.lambda().captured().get(needs.size());
      checkLoadable(captured, moved.path());
      Element local = origin.local();
      TreePath receiver = origin.receiver();
      if (local != null) {
        needs.add(variables.ofLocal(local, captured.type()));
      } else if (receiver != null) {
        String oldName =
            "the receiver of a method reference #" + source.fingerprints().of(receiver.getLeaf());
        Row described =
            new Row("variable")
                .add("role", "receiver")
                .add("of", wording.text(Phrase.of(receiver)))
                .addUnstored("name1", oldName);
        needs.add(variables.ofOther(described, captured));
      } else {
        needs.add(variables.ofSelf(captured));
      }
    }
    Element holder = onlyHolderOf(moved.path());
    if (holder != null) {
      row.add("holder", variables.numberOf(holder));
    }
    return row.add("needs", needs);
  }

  /** The variable that a lambda is put in, if the body does nothing with that but call it. */
  private @Nullable Element onlyHolderOf(TreePath lambda) {
    TreePath user = Overloads.valueAround(lambda).getParentPath();
    Element local = user.getLeaf() instanceof VariableTree ? javac.element(user) : null;
    if (local == null || body.isInClosure(user)) {
      return null;
    }
    return escapes.usesOf(local, body.method().path()).stream()
            .allMatch(
                use ->
                    use.getParentPath().getLeaf() instanceof MemberSelectTree
                        && !body.isInClosure(use))
        ? local
        : null;
  }

  private final class Values {
    /** Null at the start. */
    private final @Nullable TreePath point;

    private final List<Integer> needs = new ArrayList<>();
    private final List<Integer> spare = new ArrayList<>();
    private final List<String> depths = new ArrayList<>();
    private final List<Integer> kept = new ArrayList<>();

    /** {@code this} is always saved, and comes first. */
    Values(@Nullable TreePath point) {
      this.point = point;
      Variable self = source.self();
      if (self != null) {
        needs.add(variables.ofSelf(self));
      }
    }

    void addNeeded(Collection<Element> locals) {
      for (Element local : locals.stream().sorted(Comparator.comparing(Locals::nameOf)).toList()) {
        Variable variable = storedFor(local);
        if (variable != null) {
          if (point != null) {
            checkLoadable(variable, point);
          }
          needs.add(add(local, variable));
        }
      }
    }

    void addNeeded(Temporary temporary) {
      checkLoadable(temporary.variable(), requireNonNull(point));
      int number = variables.ofOther(temporary.row(), temporary.variable());
      needs.add(number);
      TreePath value = temporary.value();
      noteMade(number, value == null ? 0 : made.depthOfUnnamed(value), true);
    }

    void addSpare(Element local) {
      Variable variable = storedFor(local);
      if (variable != null && types.canBeLoaded(variable.type())) {
        spare.add(add(local, variable));
      }
    }

    private int add(Element local, Variable variable) {
      int number = variables.ofField(local, variable);
      int depth = made.depthOf(local);
      noteMade(number, depth, depth > 0 && (point == null || isKept(local, point)));
      return number;
    }

    private void noteMade(int number, int depth, boolean isKept) {
      if (depth > 0) {
        depths.add(number + ":" + depth);
        if (isKept) {
          kept.add(number);
        }
      }
    }

    Row describe(Row row) {
      return row.add("needs", needs).add("spare", spare).add("made", depths).add("kept", kept);
    }
  }

  /** A constant has no field, and a resource without a name counts as a temporary. */
  private @Nullable Variable storedFor(Element local) {
    Variable variable = body.variable(local);
    return machine.fieldOf().containsKey(variable) && !source.resources().containsKey(variable)
        ? variable
        : null;
  }

  private boolean isKept(Element local, TreePath point) {
    TreePath declaration = requireNonNull(made.variables().get(local));
    return escapesOf
        .computeIfAbsent(local, key -> escapes.of(local, made.depthOf(local), body.method().path()))
        .stream()
        .noneMatch(escape -> order.canRunBetween(declaration, escape, point));
  }

  private void checkLoadable(Variable variable, TreePath place) {
    if (!types.canBeLoaded(variable.type())) {
      throw new Unsupported(
          place.getLeaf(),
          "A value of type "
              + types.of(variable.type())
              + " would have to be saved here, but this package has no access to that class, so it"
              + " could not be loaded. Get the value after the suspension, or outside the coroutine.");
    }
  }

  private void warnOfStreams(Set<Element> locals, TreePath point) {
    for (Element local : locals) {
      if (javac.supertype(local.asType(), "java.util.stream.BaseStream") != null) {
        source.warn(
            point.getLeaf(),
            "No snapshot can be taken while the coroutine is suspended here, because it still needs"
                + " the stream '"
                + Locals.nameOf(local)
                + "'. Collect the stream into a list first.");
      }
    }
  }
}
