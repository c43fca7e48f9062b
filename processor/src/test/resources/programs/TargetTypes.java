import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Operands that need their target type keep it when they move. */
public class TargetTypes {
  @SafeVarargs
  @Coroutine
  @SuppressWarnings("varargs")
  static <T> Routine<T[]> array(T... values) { Co.yield(); return Co.result(values); }

  @Coroutine
  static Routine<IntSupplier> handOver(boolean first) {
    Co.yield();
    return first ? later(() -> 1) : Co.result(() -> 2);
  }

  @Coroutine
  static Routine<? extends Number> wild() { Co.yield(); return later(1.5); }

  @Coroutine
  @SuppressWarnings({"rawtypes", "unchecked"})
  static Routine raw(List list) {
    for (Object each : list) list.set(0, Co.await(later(each)));
    return Co.result(list);
  }

  static String use(List<String> list, Function<String, Integer> f, int n) { return list + "" + f.apply("abc") + n; }

  @Coroutine
  @SuppressWarnings("unchecked")
  public static Routine<?> run() {
    Function<String, Integer> length = Co.await(later(text -> text.length()));
    List<List<String>> nested = Co.await(later(new ArrayList<>(List.of(new ArrayList<>()))));
    CharSequence[] texts = Co.await(TargetTypes.<CharSequence>array("a"));
    say(use(new ArrayList<>(), length, Co.await(later(1))) + nested + texts.getClass());
    say(use(new ArrayList<>() {{ add("x"); }}, String::length, Co.await(later(2))));
    say(use(Collections.emptyList(), texts.length > 0 ? text -> 0 : length, Co.await(later(3))));
    IntSupplier chosen = Co.await(later(true)) ? Co.await(handOver(true)) : () -> 0;
    long widened = switch (Co.await(later("a"))) { case "a" -> Co.await(later(1)); default -> 2L; };
    say(chosen.getAsInt() + Co.await(handOver(false)).getAsInt() + " " + widened + Co.await(wild()).doubleValue());
    boolean no = Co.await(later(false));
    say((Object) (no ? (Double) Co.await(later(1.5)) : no ? null : say('c')));
    say((Object) switch (2) { case 1 -> (Double) Co.await(later(1.5)); default -> no ? null : say('d'); });
    say(Co.await(raw(new ArrayList<>(List.of(1)))));
    return Co.result(null);
  }
}
