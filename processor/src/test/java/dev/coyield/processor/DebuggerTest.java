package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.Value;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.StepRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A debugger has to see in a coroutine what it sees in the same method as plain Java. */
final class DebuggerTest {
  private static Twins twins;
  private static List<Hit> plainHits;
  private static List<Hit> hits;

  private record Hit(
      String place, String text, Map<String, String> values, Set<String> parameters) {}

  @BeforeAll
  static void runWithBreakpointsEverywhere(@TempDir Path work) throws Exception {
    twins = Twins.compile(work);
    plainHits = hitsIn(twins.plain());
    hits = hitsIn(twins.coroutines());
  }

  private static List<Hit> hitsIn(Build build) throws Exception {
    List<Hit> found = new ArrayList<>();
    try (Debuggee program = new Debuggee(build, "debugged.Stage", Twins.PROGRAMS)) {
      program.run(
          type -> {
            if (!type.name().matches(".*(_Coroutines|\\$\\$Lambda).*")) {
              for (Location at : type.allLineLocations()) {
                if (counts(at)) {
                  program.requests.createBreakpointRequest(at).enable();
                }
              }
            }
          },
          stop -> found.add(hit(stop)));
    }
    return found;
  }

  /** javac comes back to a jump after its {@code finally}, which a coroutine need not do. */
  private static boolean counts(Location at) throws Exception {
    Method method = at.method();
    return !method.isStaticInitializer()
        && !method.name().matches("main|values")
        && twins.isStatement(at.sourceName(), at.lineNumber())
        && !(twins.text(at.sourceName(), at.lineNumber()).matches(" *(return|break|continue)\\b.*")
            && !method.locationsOfLine(at.lineNumber()).get(0).equals(at));
  }

  private static Hit hit(LocatableEvent stop) throws Exception {
    StackFrame frame = stop.thread().frame(0);
    Map<String, String> values = new TreeMap<>();
    Set<String> parameters = new HashSet<>();
    ObjectReference receiver = frame.thisObject();
    if (receiver != null) {
      values.put("this", shown(receiver));
      parameters.add("this");
      receiver.referenceType().fields().stream()
          .filter(field -> field.name().startsWith("val$"))
          .forEach(field -> values.put(field.name().substring(4), shown(receiver.getValue(field))));
    }
    for (LocalVariable variable : frame.visibleVariables()) {
      values.put(variable.name(), shown(frame.getValue(variable)));
      if (variable.isArgument() && !stop.location().method().isConstructor()) {
        parameters.add(variable.name());
      }
    }
    Location at = stop.location();
    return new Hit(placeOf(at), twins.text(at.sourceName(), at.lineNumber()), values, parameters);
  }

  private static String placeOf(Location at) throws Exception {
    String method = at.method().name().replaceAll("^lambda\\$.*", "lambda");
    return "%s.%s(%s:%d)"
        .formatted(at.declaringType().name(), method, at.sourceName(), at.lineNumber());
  }

  private static String shown(Value value) {
    if (value instanceof ObjectReference object && !(value instanceof StringReference)) {
      ReferenceType type = object.referenceType();
      return type.name().matches(".*(\\$\\$Lambda|_Coroutines\\$Saved).*")
          ? "a lambda"
          : type.name();
    }
    return String.valueOf(value);
  }

  @Test
  void breakpointsAreHitInTheSameClassesAndOrder() {
    assertThat(plainHits.size()).isGreaterThan(300);
    assertThat(hits.stream().map(Hit::place).toList())
        .containsExactlyElementsIn(plainHits.stream().map(Hit::place).toList())
        .inOrder();
  }

  @Test
  void variablesHaveTheirOwnNamesAndValues() {
    for (int i = 0; i < plainHits.size(); i++) {
      Hit plain = plainHits.get(i);
      Map<String, String> values = hits.get(i).values;
      plain.values.forEach(
          (name, value) -> {
            boolean isRead = plain.text.matches(".*(?<![\\w\".])" + name + "\\b(?! = ).*");
            boolean isInLoopHead = plain.text.contains("for (") && plain.text.contains(" : ");
            if (values.containsKey(name)
                || plain.parameters.contains(name)
                || (isRead && !isInLoopHead)) {
              assertWithMessage(name + " at " + plain.place)
                  .that(values.get(name))
                  .isEqualTo(value);
            }
          });
    }
  }

  @Test
  void noGeneratedNameShows() {
    Set<String> names = new HashSet<>();
    hits.forEach(hit -> names.addAll(hit.values.keySet()));
    plainHits.forEach(hit -> names.removeAll(hit.values.keySet()));
    assertThat(names).containsExactly("$machine");
  }

  @Test
  void steppingOverFollowsTheUsersLines() throws Exception {
    List<String> plain = stepsIn(twins.plain());
    assertThat(plain.size()).isGreaterThan(100);
    assertThat(stepsIn(twins.coroutines())).containsExactlyElementsIn(plain).inOrder();
  }

  /** The statements that stepping over stops at, from each entry of a method until it is left. */
  private static List<String> stepsIn(Build build) throws Exception {
    Set<String> stepped = Set.of("run", "react", "cleanUp");
    List<String> steps = new ArrayList<>();
    try (Debuggee program = new Debuggee(build, "debugged.Stage", Twins.PROGRAMS)) {
      program.run(
          type ->
              type.methods().stream()
                  .filter(method -> stepped.contains(method.name()) && !type.name().contains("$"))
                  .filter(method -> method.location().lineNumber() > 0)
                  .forEach(
                      method ->
                          program.requests.createBreakpointRequest(method.location()).enable()),
          stop -> {
            Location at = stop.location();
            if (!stepped.contains(at.method().name()) || at.declaringType().name().contains("$")) {
              program.requests.deleteEventRequests(program.requests.stepRequests());
              return;
            } else if (!(stop instanceof StepEvent) && program.requests.stepRequests().isEmpty()) {
              program
                  .requests
                  .createStepRequest(stop.thread(), StepRequest.STEP_LINE, StepRequest.STEP_OVER)
                  .enable();
            }
            if (counts(at)
                && !twins.text(at.sourceName(), at.lineNumber()).contains("catch (")
                && (steps.isEmpty() || !steps.get(steps.size() - 1).equals(placeOf(at)))) {
              steps.add(placeOf(at));
            }
          });
    }
    return steps;
  }
}
