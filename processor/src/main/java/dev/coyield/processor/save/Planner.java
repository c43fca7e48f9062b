package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Unsupported;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/**
 * Makes the table of a lowered saveable coroutine.
 *
 * <pre>{@code
 * Routine<Void> hunt(int wolves) {        method; class game.Quests; signature hunt(int); ...
 *   String prize = "fur";                 variable; field 1; is this: game.Quests
 *   for (int n = 0; n < wolves; n++) {    variable; field 2; is wolves: int
 *     hunt: Co.yield(wolfKilled);         variable; field 0; is n: int
 *   }                                     start; line 11; needs 0 1
 * }                                       point; line 14; label hunt; text 90c2; ...; needs 0 1 2
 * }</pre>
 */
final class Planner {
  private final SaveableMethod source;
  private final Machine machine;
  private final Method method;
  private final Body body;
  private final Javac javac;
  private final Fingerprints fingerprints;
  private final TypeText types;
  private final Table table;
  private final String bodyHash;
  private final LiveVariables live;
  private final Temporaries temporaries;

  Planner(SaveableMethod source, Machine machine, TypeText types) {
    this.source = source;
    this.machine = machine;
    this.method = machine.method();
    this.body = source.body();
    this.javac = body.javac();
    this.fingerprints = source.fingerprints();
    this.types = types;
    this.table = new Table(types, machine.fields());
    TreePath path = body.method().path();
    this.bodyHash = fingerprints.of(((MethodTree) path.getLeaf()).getBody());
    Set<Tree> points =
        source.points().values().stream().map(TreePath::getLeaf).collect(Collectors.toSet());
    this.live = new LiveVariables(path, points, javac);
    this.temporaries = new Temporaries(machine, source.loopSources(), source.resources(), bodyHash);
  }

  SavePlan plan(String tableName, String catalogueName) {
    table.add(new Row("start").add("line", method.line()).add("needs", numbersOf(live.atStart())));
    Identities identities =
        new Identities(body.method().path(), List.copyOf(source.points().values()), this::textOf);
    for (int point = 1; point <= machine.points().size(); point++) {
      addPoint(point, identities);
    }
    List<Integer> resets =
        temporaries.reset().stream()
            .map(machine.fieldOf()::get)
            .map(table.fields()::indexOf)
            .toList();
    addLambdas();

    ExecutableElement element =
        (ExecutableElement) requireNonNull(javac.element(body.method().path()));
    String signature = signatureOf(element);
    String kind = method.kind() == CoroutineKind.ROUTINE ? "routine of " : "generator of ";
    Row first =
        new Row("method")
            .add("class", javac.nameOf(Javac.classOf(element)).binaryName())
            .add("signature", signature)
            .add("gives", kind + types.of(method.elementType()))
            .add("body", bodyHash)
            .add("resets", resets);
    List<SavePlan.Lambda> lambdas =
        source.lambdas().stream().map(SavedLambdas.Moved::lambda).toList();
    return new SavePlan(
        signature,
        table.rowsAfter(first),
        table.fields(),
        elementClasses(),
        lambdas,
        tableName,
        catalogueName);
  }

  private Map<String, ClassRef> elementClasses() {
    Map<String, ClassRef> classes = new HashMap<>();
    machine
        .fieldOf()
        .forEach(
            (variable, field) -> {
              if (variable.purpose() instanceof Purpose.Cursor
                  && field.type() instanceof Type.Declared iterator
                  && iterator.arguments().size() == 1) {
                Type element = iterator.arguments().get(0);
                Type bound = element instanceof Type.Wildcard wildcard ? wildcard.upper() : element;
                if (bound instanceof Type.Declared declared && types.canBeLoaded(declared)) {
                  classes.put(field.name(), declared.name());
                }
              }
            });
    return classes;
  }

  private String signatureOf(ExecutableElement element) {
    SignatureReader reader = new SignatureReader(javac::nameOf);
    return element.getParameters().stream()
        .map(parameter -> types.of(reader.read(javac.types().erasure(parameter.asType()))))
        .collect(Collectors.joining(", ", method.name() + "(", ")"));
  }

  private void addPoint(int number, Identities identities) {
    Machine.Point point = machine.points().get(number - 1);
    TreePath path = requireNonNull(source.points().get(point.site()));
    Surroundings around = Surroundings.of(path);
    Set<Element> variables = new LinkedHashSet<>(live.after(path.getLeaf()));
    variables.addAll(source.readLateAt(point.site()));
    List<Integer> needs = numbersOf(variables);
    Map<Variable, String> own = temporaries.at(number, around);
    own.forEach((variable, name) -> needs.add(numberOf(variable, name)));
    warnOfStreams(variables, path);
    variables.stream()
        .map(body::variable)
        .filter(machine.fieldOf()::containsKey)
        .forEach(each -> checkLoadable(requireNonNull(each), path));
    own.keySet().forEach(each -> checkLoadable(each, path));

    Row row = new Row("point").add("line", point.line());
    identities.describe(path, row);
    row.add("result", resultOf(path));
    if (own.keySet().stream().anyMatch(each -> each.purpose() instanceof Purpose.Operand)) {
      row.add(
          "operands",
          Fingerprints.ofAll(around.expressions().stream().map(fingerprints::of).toList()));
    }
    List<String> tries =
        around.tries().stream()
            .map(each -> fingerprints.between(body.start(each), body.start(each.getFinallyBlock())))
            .toList();
    table.add(row.add("finally", Fingerprints.ofAll(tries)).add("needs", needs));
  }

  /** How {@code Co} is spelled does not count, so that an import may change. */
  private String textOf(TreePath point) {
    Tree tree = point.getLeaf();
    if (tree instanceof ReturnTree) {
      return fingerprints.of(tree);
    }
    String marker = requireNonNull(javac.element(point)).getSimpleName().toString();
    boolean hasOperand =
        !((ExecutableElement) requireNonNull(javac.element(point))).getParameters().isEmpty();
    String operand = hasOperand ? fingerprints.of(Marker.operandOf(point).getLeaf()) : "";
    return Fingerprints.ofAll(List.of(marker, operand));
  }

  private String resultOf(TreePath point) {
    String result = "void";
    if (Marker.at(point, javac) == Marker.AWAIT) {
      result = types.of(body.projection().of(point));
    } else if (point.getLeaf() instanceof ReturnTree && method.kind() == CoroutineKind.ROUTINE) {
      result = types.of(method.elementType());
    }
    boolean isDropped = point.getParentPath().getLeaf() instanceof ExpressionStatementTree;
    return isDropped && result.equals("java.lang.Void") ? "void" : result;
  }

  /** The numbers of {@code this}, which is always saved, and of the user's variables. */
  private List<Integer> numbersOf(Collection<Element> elements) {
    List<Integer> numbers = new ArrayList<>();
    Variable self = source.self();
    if (self != null) {
      numbers.add(numberOf(self, "this"));
    }
    for (Element element :
        elements.stream().sorted(Comparator.comparing(Planner::nameOf)).toList()) {
      Variable variable = body.variable(element);
      // A constant has no field, and a resource without a name counts as a temporary.
      if (variable != null
          && machine.fieldOf().containsKey(variable)
          && !source.resources().containsKey(variable)) {
        numbers.add(numberOf(variable, nameOf(element)));
      }
    }
    return numbers;
  }

  private static String nameOf(Element variable) {
    return variable.getSimpleName().toString();
  }

  private int numberOf(Variable variable, String name) {
    return table.variable(name, variable.type(), requireNonNull(machine.fieldOf().get(variable)));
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

  private void warnOfStreams(Set<Element> variables, TreePath point) {
    for (Element variable : variables) {
      if (javac.supertype(variable.asType(), "java.util.stream.BaseStream") != null) {
        source.warn(
            point.getLeaf(),
            "No snapshot can be taken while the coroutine is suspended here, because it still needs"
                + " the stream '"
                + nameOf(variable)
                + "'. Collect the stream into a list first.");
      }
    }
  }

  private void addLambdas() {
    Identities identities =
        new Identities(
            body.method().path(), source.allLambdas(), path -> fingerprints.of(path.getLeaf()));
    for (SavedLambdas.Moved moved : source.lambdas()) {
      List<Integer> needs = new ArrayList<>();
      for (Variable captured : moved.lambda().captured()) {
        checkLoadable(captured, moved.path());
        needs.add(table.captured(moved.capturedNames().get(needs.size()), captured.type()));
      }
      Row row = new Row("lambda").add("line", body.line(moved.path().getLeaf()));
      identities.describe(moved.path(), row);
      table.add(row.add("result", types.of(moved.lambda().type())).add("needs", needs));
    }
  }
}
