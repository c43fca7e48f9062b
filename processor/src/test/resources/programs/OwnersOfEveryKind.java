import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** Private owners, and owners whose generic signatures are awkward. */
public class OwnersOfEveryKind {
  private interface Greeter {
    String NAME = new String("greeter");
    private String secret() { return NAME; }
    private static int count() { return 1; }
    @Coroutine default Routine<String> greet() { Co.yield(); return Co.result(secret() + count() + (hashCode() == hashCode())); }
    @Coroutine static Routine<Greeter> make() { Co.yield(); return Co.result(new Greeter() {}); }
  }

  interface Polite extends Greeter {
    @Override @Coroutine default Routine<String> greet() { return Co.result("dear " + Co.await(Greeter.super.greet())); }
  }

  private enum Level {
    LOW(1) { @Override int weight() { return 10; } }, HIGH(2) { @Override int weight() { return 20; } };
    private static int asked;
    private final int number;
    Level(int number) { this.number = number; }
    abstract int weight();
    @Coroutine Routine<Level> next() {
      asked += Co.await(later(number)) + weight();
      switch (this) { case LOW: Co.yield(); return Co.result(values()[ordinal() + 1]); default: return Co.result(valueOf("LOW")); }
    }
  }

  private record Span<N extends Number & Comparable<N>>(N from, N to, int... marks) {
    private static final Span<Integer> UNIT = new Span<>(0, 1);
    Span { say("span"); }
    private Span(N only) { this(only, only, 1, 2); }
    @Coroutine <X extends Exception> Routine<Span<N>> shrink(Supplier<X> failure) throws X {
      if (Co.await(later(from)).compareTo(this.to) > 0) throw failure.get();
      return Co.result(new Span<>(UNIT.marks.length == 0 ? from : to));
    }
  }

  abstract static class Builder<B extends Builder<B>> {
    private final List<String> parts = new ArrayList<>();
    private Builder() {}
    abstract B self();
    @Coroutine Routine<B> with(String part, Builder<?> other) {
      parts.add(Co.await(later(part)) + other.parts.size());
      return Co.result(self());
    }
  }

  static final class Real extends Builder<Real> {
    @Override Real self() { return this; }
    @Override @Coroutine Routine<Real> with(String part, Builder<?> other) {
      Real result = Co.await(super.with(part + "!", other));
      say(super.parts + " " + ((Builder<?>) this).parts + new Builder<Real>() { Real self() { return result; } }.self().equals(this));
      return Co.result(result);
    }
  }

  static final class Single {
    static int made;
    private Single() { made++; }
    Single(int unused) { this(); }
    @Coroutine static Routine<Single> create() { Co.yield(); return Co.result(keep(new Holder<>(new Single(), 1).single)); }
  }

  static final class Holder<T> {
    final Single single;
    Holder(Single single, T unused) { this.single = single; }
  }

  static Single keep(Single single) { return single; }

  @Coroutine
  public static Routine<?> run() {
    say(Co.await(Co.await(Greeter.make()).greet()) + Co.await(new Polite() {}.greet()));
    say(Co.await(Co.await(Level.LOW.next()).next()) + " " + Level.asked);
    say(Co.await(new Span<>(1, 2).shrink(IllegalStateException::new)).marks().length);
    Builder<Real> builder = new Real();
    Co.await(builder.with("a", builder));
    Co.await(Single.create());
    return Co.result(Single.made);
  }
}

class Auxiliary {
  private static int count;
  @Coroutine static Routine<Integer> next() { Co.yield(); return Co.result(++count + OwnersOfEveryKind.Single.made); }
}
