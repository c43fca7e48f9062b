package dev.coyield.spi.machine;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the runtime's other packages do to machines, whose own members users must not see. */
public final class Machines {
  /** The most routines, or generators, that may be nested in one another. */
  public static final int MAX_DEPTH = 1_000_000;

  private Machines() {}

  /** Runs the machine to its next suspension point, and returns false if it finished instead. */
  public static boolean resume(Machine machine) throws Throwable {
    int point = machine.resume(machine.point);
    machine.point = point;
    return point != 0;
  }

  /** Tells whether the machine has code to run when it is stopped or a failure is thrown in it. */
  public static boolean isInTry(Machine machine) {
    return machine.point != 0 && machine.isInTry(machine.point);
  }

  /** Returns the suspension point at which the machine stands, or 0 before it has run. */
  public static int pointOf(Machine machine) {
    return machine.point;
  }

  /** Puts the machine at a suspension point. */
  public static void setPoint(Machine machine, int point) {
    machine.point = point;
  }

  /** Makes a finished machine let go of its locals and arguments. */
  public static void release(Machine machine) {
    machine.release();
  }

  /** Returns the name of the user's method. */
  public static String nameOf(Machine machine) {
    return machine.origin().jobName;
  }

  /** Returns the user's method and the line at which the machine was last suspended. */
  public static StackTraceElement placeOf(Machine machine) {
    return machine.origin().placeAt(machine.point);
  }

  /** Returns {@code this}, and the user's variables that the machine will still read, by name. */
  public static Map<String, @Nullable Object> variablesOf(Machine machine) {
    Map<String, Object> live = new LinkedHashMap<>();
    Object[] all = machine.variables();
    for (int i = 0; i < all.length; i += 3) {
      String changes = String.valueOf(all[i + 1]);
      int passed = 0;
      while (passed < changes.length() && changes.charAt(passed) <= machine.point) {
        passed++;
      }
      if (passed % 2 == 1) {
        live.put(String.valueOf(all[i]), all[i + 2]);
      }
    }
    return live;
  }

  /**
   * Checks the depth at which a machine is about to run.
   *
   * @throws IllegalStateException if it is past the limit
   */
  public static void checkDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw tooDeep();
    }
  }

  /** The refusal to run a routine, generator or lambda that a serialiser has copied. */
  public static IllegalStateException copied(String what) {
    return new IllegalStateException(
        "This "
            + what
            + " was copied field by field from inside one of your objects, and cannot run. Make"
            + " that field transient, and let a job of a Snapshot hold it in a variable.");
  }

  /** The refusal to nest deeper than {@link #MAX_DEPTH}. */
  public static IllegalStateException tooDeep() {
    return new IllegalStateException(
        "More than 1,000,000 coroutines are nested in one another. Look for a recursion that"
            + " never ends, or write it as a loop.");
  }

  /** Throws any failure, a checked one too, unwrapped. Write {@code throw rethrow(failure)}. */
  @SuppressWarnings("unchecked")
  public static <X extends Throwable> RuntimeException rethrow(Throwable failure) throws X {
    throw (X) failure;
  }

  /**
   * Closes a resource as try-with-resources does: a null resource is skipped, and what {@code
   * close} throws is suppressed by a non-null failure, and otherwise thrown on.
   */
  public static void closeResource(@Nullable AutoCloseable resource, @Nullable Throwable failure) {
    if (resource == null) {
      return;
    }
    try {
      resource.close();
    } catch (Throwable closing) {
      if (failure == null) {
        throw rethrow(closing);
      }
      failure.addSuppressed(closing);
    }
  }
}
