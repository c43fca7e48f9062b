package dev.coyield.spi.machine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites stack traces so that they read as if coroutines were plain calls. Generated code does
 * not use it.
 *
 * <p>Each method takes a chain: a machine, then the one that waits for it, and so on. A rewritten
 * trace no longer names the generated class, so it is rewritten once however far it travels.
 *
 * <pre>{@code
 * Guard.walk(Guard.java:31)                       Guard.walk(Guard.java:31)
 * Guard_Coroutines$WalkMachine.resume        →    Guard.patrol(Guard.java:14)
 * the engine's entries                             Scheduler.update
 * Scheduler.update
 * }</pre>
 *
 * <p>The first of those entries is the JVM's own, because the linker has moved the code into the
 * user's class. Code that runs in its machine gets the user's names here. That is so for built-in
 * routines, and under {@code -Acoyield.debug=generated}.
 */
public final class Traces {
  /** Chains up to this length are shown whole, as the JVM does with calls. */
  private static final int WHOLE_CHAIN = 1024;

  /** What is shown of a longer one, where each of a million levels may throw its own exception. */
  private static final int CUT_CHAIN = 64;

  /** An exception may make up new causes for ever, so only this many are looked at. */
  private static final int MAX_RELATED = 10_000;

  /** Stands between a future's own trace and the routines that waited for it. */
  private static final StackTraceElement AWAIT = Origin.ofApi("Co", "await").placeAt(0);

  private final List<StackTraceElement> chainEntries = new ArrayList<>();
  private final Map<String, Origin> originsByClass = new HashMap<>();

  private Traces(Iterable<? extends Machine> chain) {
    for (Machine machine : chain) {
      if (chainEntries.size() == WHOLE_CHAIN) {
        chainEntries.subList(CUT_CHAIN, WHOLE_CHAIN).clear();
        chainEntries.add(new StackTraceElement("(more coroutines)", "..", null, -1));
        break;
      }
      chainEntries.add(Machines.placeOf(machine));
      originsByClass.putIfAbsent(machine.getClass().getName(), machine.origin());
    }
  }

  /**
   * Rewrites a failure that came out of the chain's first machine, with its causes and what it
   * suppressed.
   *
   * @param depth how deep that machine is nested
   */
  public static void escaped(Throwable failure, int depth, Iterable<? extends Machine> chain) {
    try {
      rewriteAll(failure, depth, chain);
    } catch (Throwable ignored) {
      // The stack or heap is full, or the exception's own methods are broken, as a mock's are. It
      // must travel on, rewritten or not.
    }
  }

  private static void rewriteAll(Throwable failure, int depth, Iterable<? extends Machine> chain) {
    String thrower = chain.iterator().next().getClass().getName();
    Deque<Throwable> work = new ArrayDeque<>();
    work.add(failure);
    Traces traces = null;
    for (int count = 0; count < MAX_RELATED && !work.isEmpty(); count++) {
      Throwable next = work.remove();
      StackTraceElement[] trace = next.getStackTrace();
      boolean changed = false;
      if (mentions(trace, thrower)) {
        traces = traces == null ? new Traces(chain) : traces;
        int resume = indexOf(trace, thrower, "resume");
        next.setStackTrace(traces.rewrite(trace, resume < 0 ? -1 : resume + 1, 1));
        changed = !Arrays.equals(trace, next.getStackTrace());
      } else if (next == failure
          && depth <= CUT_CHAIN
          && namesOthers(trace, chain.iterator().next())) {
        append(failure, chain);
      }
      // A failure that only passes through may have been given a cause or a suppressed exception
      // here. In a very deep chain, looking for those at every level would take quadratic time.
      if (changed || (next == failure && traces == null && depth <= WHOLE_CHAIN)) {
        Throwable cause = next.getCause();
        if (cause != null) {
          work.add(cause);
        }
        work.addAll(Arrays.asList(next.getSuppressed()));
      }
    }
  }

  /**
   * Rewrites a failure that arose while the runtime acted for the chain's first machine. The whole
   * chain takes the place of the first entry of the class {@code caller}.
   */
  public static void raised(Throwable failure, Class<?> caller, Iterable<? extends Machine> chain) {
    try {
      StackTraceElement[] trace = failure.getStackTrace();
      int index = indexOf(trace, caller.getName(), null);
      failure.setStackTrace(new Traces(chain).rewrite(trace, index, 0));
    } catch (Throwable ignored) {
      // As in escaped.
    }
  }

  /**
   * Adds the chain to a failure from a future, in place of any that an earlier waiter has added.
   */
  public static void awaited(Throwable failure, Iterable<? extends Machine> chain) {
    try {
      append(failure, chain);
    } catch (Throwable ignored) {
      // As in escaped.
    }
  }

  /** Returns a trace that is only the chain. */
  public static StackTraceElement[] of(Iterable<? extends Machine> chain) {
    return new Traces(chain).chainEntries.toArray(new StackTraceElement[0]);
  }

  private static void append(Throwable failure, Iterable<? extends Machine> chain) {
    StackTraceElement[] trace = failure.getStackTrace();
    int own = indexOfAwait(trace);
    List<StackTraceElement> entries =
        new ArrayList<>(Arrays.asList(trace).subList(0, own < 0 ? trace.length : own));
    entries.add(AWAIT);
    entries.addAll(new Traces(chain).chainEntries);
    failure.setStackTrace(entries.toArray(new StackTraceElement[0]));
  }

  private static int indexOfAwait(StackTraceElement[] trace) {
    return Arrays.asList(trace).indexOf(AWAIT);
  }

  /** Returns the trace if it is that of a future's failure, which its next waiter would change. */
  public static StackTraceElement @Nullable [] traceOfFuture(Throwable failure) {
    try {
      StackTraceElement[] trace = failure.getStackTrace();
      return indexOfAwait(trace) < 0 ? null : trace;
    } catch (Throwable ignored) {
      return null; // As in escaped.
    }
  }

  /** Gives a failure a trace that it has had. */
  public static void putBack(Throwable failure, StackTraceElement[] trace) {
    try {
      failure.setStackTrace(trace);
    } catch (Throwable ignored) {
      // As in escaped.
    }
  }

  /** Whether a future's failure names other waiters, who came while this machine held on to it. */
  private static boolean namesOthers(StackTraceElement[] trace, Machine machine) {
    int await = indexOfAwait(trace);
    StackTraceElement place = Machines.placeOf(machine);
    return await >= 0
        && indexOf(
                Arrays.copyOfRange(trace, await, trace.length),
                place.getClassName(),
                place.getMethodName())
            < 0;
  }

  /** Translates the entries, and puts the chain, less its first {@code skip}, before an entry. */
  private StackTraceElement[] rewrite(StackTraceElement[] trace, int chainAt, int skip) {
    List<StackTraceElement> entries = new ArrayList<>();
    boolean belowMachine = false;
    boolean inBody = false;
    for (int i = 0; i < trace.length; i++) {
      if (i == chainAt) {
        entries.addAll(chainEntries.subList(skip, chainEntries.size()));
        belowMachine = true;
      }
      StackTraceElement entry = trace[i];
      if (isHidden(entry) || (belowMachine && isPlumbing(entry))) {
        continue;
      }
      Origin origin = originOf(entry.getClassName());
      if (origin == Origin.YIELD_ALL && i >= chainAt) {
        origin = null; // An adapter further out needs its entry, to put its own chain there.
      }
      boolean body =
          originsByClass.containsKey(entry.getClassName())
              && !entry.getMethodName().startsWith("lambda$");
      // A body that is split over several methods is still one call.
      if ((!body || !inBody) && !(body && forwards(trace, i, origin))) {
        entries.add(origin == null ? entry : translate(entry, origin, body));
      }
      belowMachine = body && entry.getMethodName().equals("resume");
      inBody = body && !belowMachine;
    }
    return entries.toArray(new StackTraceElement[0]);
  }

  /** Whether a machine's entry only calls the step in the user's class, whose entry is above it. */
  private static boolean forwards(StackTraceElement[] trace, int index, @Nullable Origin origin) {
    return index > 0
        && origin != null
        && trace[index].getLineNumber() < 0
        && trace[index - 1].getClassName().equals(origin.ownerName);
  }

  private StackTraceElement translate(StackTraceElement entry, Origin origin, boolean body) {
    String type = entry.getClassName();
    String method = entry.getMethodName();
    if (body) {
      method = origin.methodName;
    } else if (method.startsWith("lambda$resume$")) {
      method = "lambda$" + origin.methodName + method.substring("lambda$resume".length());
    }
    // A local or anonymous class goes back into the owner, where the user wrote it.
    String suffix = originsByClass.containsKey(type) ? "" : type.substring(type.lastIndexOf('$'));
    boolean keepsItsLine = type.contains("_Coroutines$");
    return new StackTraceElement(
        origin.ownerName + suffix,
        method,
        keepsItsLine ? entry.getFileName() : origin.fileName,
        keepsItsLine ? entry.getLineNumber() : Origin.UNKNOWN_LINE);
  }

  /** The origin of a machine's class or of a class inside it. */
  private @Nullable Origin originOf(String type) {
    for (int end = type.length(); end > 0; end = type.lastIndexOf('$', end - 1)) {
      Origin origin = originsByClass.get(type.substring(0, end));
      if (origin != null) {
        return origin;
      }
    }
    return null;
  }

  /** Whether the entry is an accessor's, or a helper's that plain Java would not have. */
  private static boolean isHidden(StackTraceElement entry) {
    String method = entry.getMethodName();
    boolean wrapsALambda =
        entry.getClassName().contains("_Coroutines$Saved")
            && entry.getLineNumber() < 0
            && !method.equals("resume");
    return method.startsWith("coyield$")
        || wrapsALambda
        || (RuntimeCode.roleOf(entry) == RuntimeCode.Role.HIDDEN && !isMachine(entry));
  }

  /** Whether the entry is the runtime's own, and not one of the calls that users make. */
  private boolean isPlumbing(StackTraceElement entry) {
    RuntimeCode.Role role = RuntimeCode.roleOf(entry);
    if (isMachine(entry)) {
      // A built-in machine further out needs its entry, to put its own chain there in turn.
      return role == RuntimeCode.Role.PLUMBING && originsByClass.containsKey(entry.getClassName());
    }
    return role != RuntimeCode.Role.SHOWN;
  }

  private static boolean isMachine(StackTraceElement entry) {
    return entry.getMethodName().equals("resume")
        && !entry.getClassName().equals(Machines.class.getName());
  }

  private static boolean mentions(StackTraceElement[] trace, String machineClass) {
    for (StackTraceElement entry : trace) {
      String type = entry.getClassName();
      if (type.startsWith(machineClass)
          && (type.length() == machineClass.length()
              || type.charAt(machineClass.length()) == '$')) {
        return true;
      }
    }
    return false;
  }

  private static int indexOf(StackTraceElement[] trace, String type, @Nullable String method) {
    for (int i = 0; i < trace.length; i++) {
      if (trace[i].getClassName().equals(type)
          && (method == null || trace[i].getMethodName().equals(method))) {
        return i;
      }
    }
    return -1;
  }
}
