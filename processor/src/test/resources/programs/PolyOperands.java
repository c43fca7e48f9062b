import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Operands of markers that take their type from where they stand. */
public class PolyOperands {
  static <T> T made(Supplier<T> maker) { return say(maker.get()); }

  @Coroutine
  static Routine<?> explicit(boolean early) {
    if (early) return Co.<Supplier<String>>result(() -> "early");
    Co.<Function<String, Integer>>yield(text -> text.length());
    Co.yield(early ? null : later("first"));
    Co.yield(switch (Co.await(later(1))) { case 0 -> null; default -> later("second"); });
    return Co.<Supplier<String>>result(Co.await(later(true)) ? () -> "late" : String::new);
  }

  @Coroutine
  static Routine<? super Supplier<String>> lowerBound() {
    Co.yield();
    return Co.result(() -> "bounded");
  }

  @Coroutine
  static Routine<List<String>> choices(int n) {
    List<String> none = Co.await(n > 0 ? later(List.of()) : Co.result(List.of("a")));
    List<Long> some = Co.await(switch (n) { case 0 -> later(List.of()); default -> later(List.of(1L)); });
    say(none + " " + some + Co.<Supplier<String>>await(later(() -> "b")).get());
    if (n == 2) return n > 0 ? later(List.of("c")) : later(new ArrayList<>());
    return Co.result(n > 0 ? Co.await(later(made(ArrayList::new))) : List.of());
  }

  @Coroutine
  public static Routine<?> run() {
    say(((Supplier<?>) Co.await(explicit(true))).get());
    say(((Supplier<?>) Co.await(explicit(false))).get());
    say(((Supplier<?>) Co.await(lowerBound())).get());
    for (int n = 0; n < 3; n++) say(Co.await(choices(n)));
    return Co.result(null);
  }
}
