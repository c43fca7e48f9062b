import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Guards that suspend, nested record patterns, and private enums among the labels. */
public class PatternSwitches {
  private sealed interface Token {}
  private enum Sign implements Token { PLUS, MINUS }
  private record Number(double value, long scale) implements Token {}
  private record Group<T>(T first, Token rest) implements Token {}

  @Coroutine
  static Routine<String> describe(Token token) {
    var local = new Object() { int bound = 1; };
    int limit = Co.await(later(1));
    return Co.result(switch (token) {
      case null -> Co.await(later("null"));
      case Sign.PLUS -> "plus";
      case Sign sign when say(sign.name()).isEmpty() -> "never";
      case Sign sign when Co.await(later(sign.ordinal())) > 5 -> "never";
      case Sign sign -> Co.await(later(sign)).name();
      case Number(var value, long scale) when Co.await(later(value)) > limit -> value + "e" + scale;
      case Number number when ((BooleanSupplier) () -> number.scale() > limit).getAsBoolean() -> Co.await(later("")) + number;
      case Number number -> "small";
      case Group<?>(String text, Group<?>(var inner, var rest)) -> Co.await(describe(rest)) + text + inner;
      case Group<?> group when group.first() instanceof Integer n && Co.await(later(n)) > 0 -> "count " + n;
      case Group<?> group when group.first() instanceof Integer n && n < local.bound -> Co.await(later("low ")) + n;
      case Group<?> group -> "group";
    });
  }

  @Coroutine
  static Iterator<Integer> yieldsInAGuard(Object value, int n) {
    switch (value) {
      case String text when switch (n) { default -> { Co.yield(1); yield true; } } -> {}
      default -> {}
    }
    return Co.done();
  }

  @Coroutine
  public static Routine<?> run() {
    for (Token token : Arrays.asList(null, Sign.PLUS, Sign.MINUS, new Number(2, 3), new Number(0, 3), new Number(0, 0),
        new Group<>("a", new Group<>('b', Sign.PLUS)), new Group<>(1, null), new Group<>(0, null))) {
      say(Co.await(describe(token)));
      if (token instanceof Number(double value, long scale) && Co.await(later(value)) == 0) {
        Co.yield();
        say(value + scale);
      }
      switch (token) {
        case Sign sign: Co.yield(); say(sign); break;
        case null, default: Co.yield();
      }
    }
    var mixed = List.of(new ArrayList<String>(), new LinkedHashSet<String>());
    for (var each : mixed) say(each.reversed().size() + Co.await(later(1)));
    return Co.result(null);
  }
}
