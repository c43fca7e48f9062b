package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;

/**
 * Makes the table of a lowered saveable coroutine: the method's outline, and then its places.
 *
 * <pre>{@code
 * Routine<Void> hunt(int wolves) {        method; class game.Quests; signature hunt(int); ...
 *   for (int n = 0; n < wolves; n++) {    variable; name wolves; ...
 *     hunt: Co.yield(wolfKilled);         variable; name n; ...
 *   }                                     statement; text 41d7/n,wolves; shape 0b3e/n,wolves
 * }                                       statement; text 90c2; shape 90c2; in 0; arm body
 *                                         start; line 11; needs 0
 *                                         point; line 13; statement 1; label hunt; ...; needs 1 0
 * }</pre>
 */
final class Planner {
  private final SaveableMethod source;
  private final Machine machine;
  private final Method method;
  private final Body body;
  private final Javac javac;
  private final TypeText types;
  private final Function<Tree, Integer> blockNumbers;
  private final BodyOutline outline;
  private final VariableRows variables;
  private final Temporaries temporaries;
  private final PlaceRows places;

  Planner(
      SaveableMethod source,
      Machine machine,
      TypeText types,
      Function<Tree, Integer> blockNumbers) {
    this.blockNumbers = blockNumbers;
    this.source = source;
    this.machine = machine;
    this.method = machine.method();
    this.body = source.body();
    this.javac = body.javac();
    this.types = types;
    Set<Tree> points =
        source.points().values().stream().map(TreePath::getLeaf).collect(Collectors.toSet());
    Wording wording = new Wording(body);
    this.outline = new BodyOutline(body, wording, points);
    this.variables = new VariableRows(body, outline, wording, types, machine);
    this.temporaries = new Temporaries(source, machine, wording);
    LiveVariables live = new LiveVariables(body.method().code(), points, javac);
    Needs needs = new Needs(source, machine, types, variables, live);
    this.places = new PlaceRows(source, machine, types, wording, outline, temporaries, needs);
  }

  SavePlan plan(String tableName, String catalogueName) {
    List<Row> placeRows = places.all(blockNumbers);
    List<Row> rows = new ArrayList<>(List.of(methodRow()));
    Stream.of(variables.rows(), outline.rows().stream(), placeRows.stream())
        .forEach(each -> each.forEach(rows::add));
    return new SavePlan(
        rows.stream().map(Row::toString).toList(),
        variables.fields(),
        elementClasses(),
        source.lambdas().stream().map(SavedLambdas.Moved::lambda).toList(),
        source.constants().plan(types),
        tableName,
        catalogueName);
  }

  private Row methodRow() {
    ExecutableElement element = requireNonNull(body.method().coroutine(javac));
    Row row =
        new Row("method")
            .add("class", javac.nameOf(Javac.classOf(element)).binaryName())
            .add(
                "signature",
                element.getSimpleName() + FormerNames.parametersOf(element, javac.types()))
            .add("kind", method.kind().noun().replace(' ', '-'))
            .add("gives", types.of(method.elementType()))
            .addUnstored(
                "blocks",
                source.blocks().stream().map(each -> blockNumbers.apply(each.getLeaf())).toList());
    if (body.method().isBlock()) {
      row.addUnstored("block", blockNumbers.apply(body.method().path().getLeaf()));
    } else {
      row.addUnstored("was", FormerNames.of(body.method().user().element()))
          .addUnstored("body1", source.fingerprints().of(body.method().code().getLeaf()));
    }
    return row.addUnstored("resets", temporaries.reset().stream().map(variables::fieldOf).toList())
        .addUnstored("constants", source.constants().names());
  }

  private Map<String, ClassRef> elementClasses() {
    Map<String, ClassRef> classes = new HashMap<>();
    machine
        .fieldOf()
        .forEach(
            (variable, field) -> {
              if (variable.purpose() instanceof Purpose.Cursor cursor
                  && cursor.part().equals("Iterator")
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
}
