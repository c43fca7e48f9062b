import static support.Script.*;

import dev.coyield.*;
import java.util.function.*;

/** Enclosing instances that the source leaves implicit, in a generic class. */
public class InnerClasses<T> {
  private final T tag;
  private int made;

  InnerClasses(T tag) { this.tag = tag; }

  class Open {
    final T seen = tag;
    Open() { made++; }
    Open(int extra) { made += extra; }
    String name() { return "open " + seen; }
  }

  private class Secret<U> {
    private final U item;
    Secret(U item) { this.item = item; }
    private String both() { return tag + "/" + item; }
  }

  private class Deeper extends Secret<String> {
    Deeper() { super("deeper"); }
  }

  class Middle<U> {
    private U held;

    class Deep {
      @Coroutine
      <T> Routine<T> reach(T shadow, U given) {
        held = Co.await(later(given));
        made += 100;
        say(tag + " " + held + " " + InnerClasses.this.made + new Open().name());
        Supplier<String> lazy = () -> new Secret<>(held).both() + Middle.this.held;
        Co.yield();
        say(lazy.get());
        return Co.result(shadow);
      }
    }
  }

  @Coroutine
  Routine<Void> make(InnerClasses<String> other) {
    Open open = new Open(Co.await(later(2)));
    T seen = open.seen;
    Secret<Integer> secret = new Secret<>(Co.await(later(5)));
    Supplier<Open> maker = Open::new;
    Function<String, Secret<String>> secrets = Secret::new;
    class Plain extends Open {}
    class Silent extends Open { Silent() { say("silent"); } }
    class Loud extends Open { Loud() { super(10); } @Override String name() { return "loud " + super.name(); } }
    Open anonymous = new Open(Co.await(later(1))) { @Override String name() { return "anonymous " + made; } };
    Secret<String> deeper = new Deeper();
    Co.yield();
    say(deeper.both() + seen + secret.both() + maker.get().name() + secrets.apply("s").both());
    say(new Plain().name() + new Silent().name() + new Loud().name() + anonymous.name());
    say(other.new Open(Co.await(later(3))) {}.name() + other.new Secret<>(1).item + other.made);
    InnerClasses<String> none = null;
    try {
      none.new Open(Co.await(later(4)));
    } catch (NullPointerException e) {
      say("null outer");
    }
    say(Co.await(this.new Middle<Long>().new Deep().reach('c', 7L)));
    return Co.done();
  }

  public static Routine<?> run() { return new InnerClasses<>(1.5).make(new InnerClasses<>("other")); }
}
