import static support.Script.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** References to members that only the owner may use. */
public class MethodReferences extends AbstractList<String> implements Cloneable {
  private final int rank;

  MethodReferences(int rank) { this.rank = rank; }

  private int rank() { return rank; }
  private String join(String... parts) { return String.join("-", parts); }
  private static <T extends Comparable<T>> T larger(T a, T b) { return a.compareTo(b) > 0 ? a : b; }
  private static String pick(int n) { return "int"; }
  static String pick(long n) { return "long"; }
  private static String pick(Object n) { return "object"; }

  @Override public String get(int index) { return "item " + index; }
  @Override public int size() { return 2; }
  @Override public String toString() { return "rank " + rank; }

  @Coroutine
  Routine<Void> use() throws CloneNotSupportedException {
    Comparator<MethodReferences> order = Comparator.comparing(MethodReferences::rank).reversed();
    BiFunction<String, String, String> joiner = this::join;
    BinaryOperator<String> larger = MethodReferences::larger;
    Supplier<String> inherited = super::toString;
    IntSupplier bound = Co.await(later(new MethodReferences(8)))::rank;
    Co.yield();
    say(order.compare(this, new MethodReferences(3)) + joiner.apply("a", "b") + larger.apply("x", "y"));
    say(inherited.get() + bound.getAsInt() + super.<Object>toArray(new Object[0]).length);
    say(pick(1) + pick(1L) + pick(Co.await(later(1))) + pick((short) 1) + this.<String>larger("p", "q"));
    modCount += Co.await(later(2));
    super.modCount++;
    say(modCount + " " + ((MethodReferences) clone()).rank + super.clone().getClass().getName());
    say(super.getClass().getName() + getClass().getName() + super.equals(this) + super.iterator().next().length());
    removeRange(0, 0);
    new Object() {
      void inside() { say(MethodReferences.super.toString() + rank() + modCount + MethodReferences.this); }
    }.inside();
    return Co.done();
  }

  public static Routine<?> run() throws CloneNotSupportedException { return new MethodReferences(1).use(); }
}
