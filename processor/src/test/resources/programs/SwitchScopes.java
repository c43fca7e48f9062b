import static support.Script.*;

import dev.coyield.*;

/** A variable of one case that another case uses, and switches that are left from deep inside. */
public class SwitchScopes {
  enum Colour { RED, GREEN, BLUE }

  @Coroutine
  @SuppressWarnings("fallthrough")
  public static Routine<?> run() {
    for (Colour colour : Colour.values()) {
      switch (colour) {
        case RED:
          String shared = "red";
          record Tag(String text) {}
          Tag tag = new Tag(shared);
          Co.yield();
          say(tag);
        default:
          shared = "default";
          say(shared);
        case BLUE:
          Co.yield();
          Co.yield();
          Co.yield();
          for (int i = 0; ; i++) if (i == 2) break;
          if (colour == Colour.GREEN) continue;
          if (colour == Colour.RED) break;
          say("blue");
      }
      say(switch (colour) {
        case RED, GREEN: Co.yield();
        case BLUE: for (;;) { if (Co.await(later(true))) yield colour.name(); }
      });
    }
    Object value = 0;
    while (!(value instanceof String text)) {
      if (value == null) return Co.result(0);
      value = Co.await(later("found"));
    }
    Co.yield();
    return Co.result(text);
  }
}
