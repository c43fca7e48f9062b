import static support.Script.*;

import dev.coyield.*;
import java.util.List;
import java.util.function.*;
import base.Base;

/** Protected members, and public ones of classes that this package cannot name. */
public class Main extends Base<String> {
  private int label = 5;

  class Helper {
    @Coroutine
    Routine<Void> help() {
      item += Co.await(later("?"));
      count++;
      say(item().length() + Main.super.label + label + describe());
      return Co.done();
    }
  }

  static int compare(Comparable<String> value, int n) { return value.compareTo("") + n; }

  @Coroutine
  Routine<Void> work() {
    item = Co.await(later("item"));
    super.label += Co.await(later("!"));
    count += inherited();
    Base<String> base = this;
    say(Co.await(later(List.of(base).size())) + List.of(base).get(0).count++);
    slots.add(new Slot(Co.await(later(2))) {});
    slots.add(new Slot());
    for (Slot slot : slots) {
      Co.yield();
      say(slot.size);
    }
    tell(mode -> say(switch (mode) { case ON -> "on"; case OFF -> "off"; }));
    Supplier<String> get = this::item;
    Function<Main, String> unbound = Main::item;
    Co.yield(new Helper().help());
    say(get.get() + unbound.apply(this) + Base.describe(1, 2) + count + new Tool());
    say(compare(secret(), Co.await(later(1))));
    return Co.done();
  }

  public static Routine<?> run() { return new Main().work(); }
}
