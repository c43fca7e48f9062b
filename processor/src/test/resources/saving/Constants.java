package game;

import dev.coyield.*;
import java.util.*;

@Saveable
public class Constants {
  public static final List<String> LOG = new ArrayList<>();
  private static final Secret SECRET = new Secret();

  private static class Secret {}

  public static class Late {
    public static final Signal<String> HORN = new Signal<>();

    static {
      LOG.add("Late is initialised");
    }
  }

  @Coroutine
  public static Routine<Void> guard() {
    Object secret = SECRET;
    Co.yield();
    Co.yield(Wait.until(() -> Late.HORN.equals(secret)));
    return Co.done();
  }
}
