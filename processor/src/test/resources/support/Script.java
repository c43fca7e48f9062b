package support;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import java.util.ArrayList;
import java.util.List;

/** What the test programs use to suspend and to leave a trace. */
public final class Script {
  public static final List<String> TRACE = new ArrayList<>();

  private Script() {}

  public static <T> T say(T value) {
    TRACE.add(String.valueOf(value));
    return value;
  }

  @Coroutine
  public static <T> Routine<T> later(T value) {
    TRACE.add("suspends");
    Co.yield();
    return Co.result(value);
  }
}
