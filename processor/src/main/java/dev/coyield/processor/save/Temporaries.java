package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Purpose;
import dev.coyield.processor.tree.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the compiler's own variables that a point needs, and gives each a name that no edit can
 * hand to another. A message shows the name up to the {@code #}.
 *
 * <pre>{@code
 * for (String room : rooms) { yield; }      →  the place in a for-each #<hash of rooms> Iterator
 * hit(aim(), await(power));                 →  an operand #aimValue 1
 * try { ... } finally { yield; }            →  the pending exception #1, the pending jump #1 ...
 * }</pre>
 *
 * <p>Operands and what is pending need no hash here, because the point as a whole fits only while
 * their expression, or the rest of their {@code try}, is unchanged.
 */
final class Temporaries {
  private final Machine machine;
  private final Lifetimes lifetimes;
  private final Map<Variable, String> loopSources;
  private final Map<Variable, String> resources;
  private final String bodyHash;

  /** The variables that are saved together with a pending exception. */
  private final Set<Variable> endings = new HashSet<>();

  private final List<Variable> kept;

  /**
   * @param loopSources the hash of what each for-each walks, by its element
   * @param resources the hash of each resource that has no name
   */
  Temporaries(
      Machine machine,
      Map<Variable, String> loopSources,
      Map<Variable, String> resources,
      String bodyHash) {
    this.machine = machine;
    this.lifetimes = new Lifetimes(machine.beforeStorage());
    this.loopSources = loopSources;
    this.resources = resources;
    this.bodyHash = bodyHash;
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

  /** The temporaries that the point needs, each with its name. */
  Map<Variable, String> at(int point, Surroundings around) {
    Naming naming = new Naming();
    List<Variable> spanning = kept.stream().filter(each -> lifetimes.spans(each, point)).toList();
    for (Variable variable : spanning) {
      Purpose purpose = variable.purpose();
      if (purpose instanceof Purpose.Operand operand) {
        if (hasItsValue(variable, point, around)) {
          naming.addNumbered(variable, "an operand #" + operand.hint());
        }
      } else if (purpose instanceof Purpose.Cursor cursor) {
        naming.addNumbered(variable, "the place in a for-each #" + nameOf(cursor, spanning));
      } else if (purpose instanceof Purpose.PendingFailure failure) {
        if (failure.firstPoint() <= point && point <= failure.lastPoint()) {
          addPending(variable, failure, point, naming);
        }
      } else if (resources.containsKey(variable)) {
        naming.addNumbered(variable, "a resource #" + resources.get(variable));
      } else if (!endings.contains(variable) && (around.isInGuard() || !around.tries().isEmpty())) {
        // These are rare: a switch whose guard suspends, and a jump that a finally may call off.
        naming.addNumbered(variable, "the state of an unchanged body #" + bodyHash);
      }
    }
    return naming.names;
  }

  /**
   * The result of {@code ?:}, {@code &&} or a switch is assigned after the points inside them,
   * except that a {@code finally} runs between a {@code yield} and the end of its switch.
   */
  private boolean hasItsValue(Variable operand, int point, Surroundings around) {
    return lifetimes.isWrittenBefore(operand, point)
        && (!lifetimes.isWrittenAfter(operand, point)
            || (!around.tries().isEmpty() && around.expressions().size() > 1));
  }

  /** Nested loops over one source are told apart by their elements. */
  private String nameOf(Purpose.Cursor cursor, List<Variable> spanning) {
    String source = requireNonNull(loopSources.get(cursor.element()));
    boolean isShared =
        spanning.stream()
            .anyMatch(
                each ->
                    each.purpose() instanceof Purpose.Cursor other
                        && other.element() != cursor.element()
                        && source.equals(loopSources.get(other.element())));
    String element =
        isShared ? " " + machine.method().names().userName(cursor.element().name()) : "";
    return source + element + " " + cursor.part();
  }

  private void addPending(
      Variable variable, Purpose.PendingFailure failure, int point, Naming naming) {
    int depth = naming.addNumbered(variable, "the pending exception #");
    addIfRead(
        failure.ending(), point, "the pending jump #" + depth + " " + failure.endings(), naming);
    addIfRead(failure.result(), point, "the pending result", naming);
  }

  private void addIfRead(@Nullable Variable variable, int point, String name, Naming naming) {
    if (variable != null && lifetimes.spans(variable, point)) {
      naming.names.put(variable, name);
    }
  }

  /** The names at one point. */
  private static final class Naming {
    final Map<Variable, String> names = new LinkedHashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    /** Returns how many have this name now. */
    int addNumbered(Variable variable, String name) {
      int number = uses.merge(name, 1, Integer::sum);
      names.put(variable, name + (name.endsWith("#") ? "" : " ") + number);
      return number;
    }
  }
}
