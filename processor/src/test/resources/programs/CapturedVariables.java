import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Closures keep the value that they saw, wherever they stand and whenever it was assigned. */
public class CapturedVariables {
  static boolean holds(BooleanSupplier test) { return test.getAsBoolean(); }

  @Coroutine
  public static Routine<?> run() {
    List<Supplier<Object>> kept = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      String late;
      Co.yield();
      if (i == 1) {
        late = "one";
        kept.add(() -> late);
      } else {
        late = "other " + i;
      }
      Co.yield();
      kept.add(() -> late + "!");
      Object value = Co.await(later(i == 2 ? 2 : "text"));
      if (value instanceof String text && holds(() -> text.isEmpty() || kept.add(() -> text))) {
        Co.yield();
        kept.add(() -> text + late);
      }
      if (!(value instanceof Integer number)) continue;
      Co.yield();
      kept.add(() -> number);
    }
    int limit = Co.await(later(2));
    int[] count = {0};
    for (; holds(() -> count[0] < limit); holds(() -> ++count[0] > limit)) Co.yield();
    do Co.yield(); while (holds(() -> --count[0] > limit - 2));
    switch (holds(() -> limit > 1) ? 1 : 0) {
      case 1: Co.yield(); kept.add(() -> limit);
      default: kept.add(() -> count[0]);
    }
    try {
      throw new IllegalStateException("thrown");
    } catch (IllegalStateException | IllegalArgumentException e) {
      Co.yield();
      kept.add(e::getMessage);
      kept.add(() -> e.getMessage());
    }
    kept.forEach(each -> say(each.get()));
    return Co.result(null);
  }
}
