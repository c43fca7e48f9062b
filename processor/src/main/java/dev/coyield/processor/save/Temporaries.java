package dev.coyield.processor.save;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.save.Wording.Phrase;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * Finds the compiler's own variables that a point needs, and describes each so that no edit can
 * hand its value to another. Format 1 knows them by a phrase.
 *
 * <pre>{@code
 * for (String room : rooms) { yield; }      →  role cursor; name Iterator; of <shape of the head>
 * hit(aim(), await(power));                 →  role operand; name <its place in the expression>
 * try { ... } finally { yield; }            →  role failure; name 1     role jump; name 1 ...
 * }</pre>
 *
 * <p>Operands and what is pending need no hash here, because the point as a whole fits only while
 * their expression, or the rest of their {@code try}, is unchanged.
 */
final class Temporaries {
  /**
   * One of them at one point.
   *
   * @param value the expression that gives its value, if it is an operand or a loop's array
   */
  record Temporary(Variable variable, Row row, @Nullable TreePath value) {}

  private final Machine machine;
  private final Body body;
  private final Fingerprints fingerprints;
  private final Wording wording;
  private final Lifetimes lifetimes;
  private final Map<Variable, TreePath> loops;
  private final Map<Variable, Tree> resources;

  /** The variables that are saved together with a pending exception. */
  private final Set<Variable> endings = new HashSet<>();

  private final List<Variable> kept;

  Temporaries(SaveableMethod source, Machine machine, Wording wording) {
    this.machine = machine;
    this.body = source.body();
    this.fingerprints = source.fingerprints();
    this.wording = wording;
    this.lifetimes = new Lifetimes(machine.beforeStorage());
    this.loops = source.loops();
    this.resources = source.resources();
    this.kept =
        lifetimes.variables().stream()
            .filter(each -> each.role() == Variable.Role.TEMPORARY || resources.containsKey(each))
            .filter(machine.fieldOf()::containsKey)
            .toList();
    for (Variable variable : lifetimes.variables()) {
      if (variable.purpose() instanceof Purpose.PendingFailure failure
          && failure.ending() != null) {
        endings.add(failure.ending());
      }
    }
  }

  /** Those that are zero outside their {@code finally}, so that a rollback has to reset them. */
  List<Variable> reset() {
    return kept.stream().filter(endings::contains).toList();
  }

  /** The temporaries that the point needs. */
  List<Temporary> at(int point, Surroundings around) {
    return new AtPoint(point, around).find();
  }

  private final class AtPoint {
    private final int point;
    private final Surroundings around;
    private final List<Variable> spanning;
    private final Map<Variable, Temporary> found = new LinkedHashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    AtPoint(int point, Surroundings around) {
      this.point = point;
      this.around = around;
      this.spanning = kept.stream().filter(each -> lifetimes.spans(each, point)).toList();
    }

    List<Temporary> find() {
      for (Variable variable : spanning) {
        Purpose purpose = variable.purpose();
        Tree resource = resources.get(variable);
        if (purpose instanceof Purpose.Operand operand) {
          if (hasItsValue(variable)) {
            addOperand(variable, operand);
          }
        } else if (purpose instanceof Purpose.Cursor cursor) {
          addCursor(variable, cursor);
        } else if (purpose instanceof Purpose.PendingFailure failure) {
          if (failure.firstPoint() <= point && point <= failure.lastPoint()) {
            addPending(variable, failure);
          }
        } else if (resource != null) {
          addResource(variable, resource);
        } else if (!endings.contains(variable)
            && (around.isInGuard() || !around.tries().isEmpty())) {
          addState(variable);
        }
      }
      return List.copyOf(found.values());
    }

    /**
     * The result of {@code ?:}, {@code &&} or a switch is assigned after the points inside them,
     * except that a {@code finally} runs between a {@code yield} and the end of its switch.
     */
    private boolean hasItsValue(Variable operand) {
      return lifetimes.isWrittenBefore(operand, point)
          && (!lifetimes.isWrittenAfter(operand, point)
              || (!around.tries().isEmpty() && around.expressions().size() > 1));
    }

    /** An operand is known by how many expressions end before it does. */
    private void addOperand(Variable variable, Purpose.Operand operand) {
      List<TreePath> before = new ArrayList<>();
      if (operand.site() >= 0) {
        List<TreePath> wholes = around.values(body.javac());
        TreeWalk.forEach(
            wholes.get(wholes.size() - 1),
            path -> {
              Tree tree = path.getLeaf();
              if (tree instanceof ExpressionTree
                  && !(tree instanceof ParenthesizedTree)
                  && body.isWritten(tree)
                  && body.end(tree) <= operand.site()) {
                before.add(path);
              }
            });
      }
      TreePath value =
          before.stream()
              .filter(each -> body.end(each.getLeaf()) == operand.site())
              .findFirst()
              .orElse(null);
      String name = numbered(operand.site() < 0 ? operand.hint() : "at " + before.size());
      add(variable, "operand", name, numbered("an operand #" + operand.hint()), value);
    }

    private void addCursor(Variable variable, Purpose.Cursor cursor) {
      TreePath path = loops.get(cursor.element());
      if (path == null) {
        // An async generator's hand-over inside a try is a loop that nobody has written.
        add(variable, "cursor", cursor.part(), "", null).add("open", "try");
        return;
      }
      EnhancedForLoopTree loop = (EnhancedForLoopTree) path.getLeaf();
      TreePath source = new TreePath(path, loop.getExpression());
      String oldName = numbered("the place in a for-each #" + oldNameOf(cursor));
      Row row =
          add(
                  variable,
                  "cursor",
                  cursor.part(),
                  oldName,
                  cursor.part().equals("Array") ? source : null)
              .add("of", wording.shape(Phrase.of(new TreePath(path, loop.getVariable()), source)));
      if (cursor.part().equals("Generator")) {
        row.addUnstored("optional", true);
      } else if (cursor.part().equals("Cursor")
          && body.javac().element(TreeWalk.unwrap(source)) instanceof ExecutableElement each
          && body.javac().supertype(each.getParameters().get(0).asType(), "dev.coyield.Channel")
              == null) {
        row.add("open", "try");
      }
    }

    /** In format 1, nested loops over one source are told apart by their elements. */
    private String oldNameOf(Purpose.Cursor cursor) {
      String source = sourceOf(cursor);
      boolean isShared =
          spanning.stream()
              .anyMatch(
                  each ->
                      each.purpose() instanceof Purpose.Cursor other
                          && other.element() != cursor.element()
                          && source.equals(sourceOf(other)));
      String element =
          isShared ? " " + machine.method().names().userName(cursor.element().name()) : "";
      return source + element + " " + cursor.part();
    }

    private String sourceOf(Purpose.Cursor cursor) {
      TreePath loop = loops.get(cursor.element());
      return loop == null
          ? ""
          : fingerprints.of(((EnhancedForLoopTree) loop.getLeaf()).getExpression());
    }

    private void addPending(Variable variable, Purpose.PendingFailure failure) {
      int depth = uses.merge("pending", 1, Integer::sum);
      Row row = add(variable, "failure", depth, "the pending exception #" + depth, null);
      if (failure.isDiscarded()) {
        row.addUnstored("optional", true); // Format 1 did not save it.
      }
      Variable ending = failure.ending();
      if (ending != null && lifetimes.spans(ending, point)) {
        String name = depth + " " + failure.endings();
        add(ending, "jump", name, "the pending jump #" + name, null);
      }
      Variable result = failure.result();
      if (result != null && lifetimes.spans(result, point)) {
        add(result, "result", "", "the pending result", null);
      }
    }

    private void addResource(Variable variable, Tree resource) {
      Wording.Piece shape =
          wording.shape(Phrase.of(TreePath.getPath(body.method().path(), resource)));
      String oldName = numbered("a resource #" + fingerprints.of(resource));
      add(variable, "resource", uses.merge(shape.toString(), 1, Integer::sum), oldName, null)
          .add("of", shape)
          .add("open", "try");
    }

    /** These are rare: a switch whose guard suspends, and a jump that a finally may call off. */
    private void addState(Variable variable) {
      String hash = fingerprints.of(body.method().code().getLeaf());
      add(
          variable,
          "state",
          numbered(hash),
          numbered("the state of an unchanged body #" + hash),
          null);
    }

    private Row add(
        Variable variable, String role, Object name, String oldName, @Nullable TreePath value) {
      Row row =
          new Row("variable").add("role", role).add("name", name).addUnstored("name1", oldName);
      found.put(variable, new Temporary(variable, row, value));
      return row;
    }

    private String numbered(String name) {
      return name + " " + uses.merge(name, 1, Integer::sum);
    }
  }
}
