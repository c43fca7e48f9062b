package dev.coyield.spi;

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
 * the engine's frames                             Scheduler.update
 * Scheduler.update
 * }</pre>
 *
 * <p>The first of those frames is the JVM's own, because the linker has moved the code into the
 * user's class. Code that runs in its machine gets the user's names here. That is so for built-in
 * routines, under {@code -Acoyield.debug=generated}, and for classes that 0.1.0 compiled.
 */
public final class Traces {
  /** Chains up to this length are shown whole, as the JVM does with calls. */
  private static final int WHOLE_CHAIN = 1024;

  /** What is shown of a longer one, where each of a million levels may throw its own exception. */
  private static final int CUT_CHAIN = 64;

  /** An exception may make up new causes for ever, so only this many are looked at. */
  private static final int MAX_RELATED = 10_000;

  private static final String API = "dev.coyield.";

  private final List<StackTraceElement> chainFrames = new ArrayList<>();
  private final Map<String, Origin> originsByClass = new HashMap<>();

  private Traces(Iterable<? extends Machine> chain) {
    for (Machine machine : chain) {
      if (chainFrames.size() == WHOLE_CHAIN) {
        chainFrames.subList(CUT_CHAIN, WHOLE_CHAIN).clear();
        chainFrames.add(new StackTraceElement("(more coroutines)", "..", null, -1));
        break;
      }
      chainFrames.add(Machines.frameOf(machine));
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
   * chain takes the place of the first frame of the class {@code caller}.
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

  /** Adds the chain to a failure from elsewhere, unless an earlier waiter has added its own. */
  public static void awaited(Throwable failure, Iterable<? extends Machine> chain) {
    try {
      append(failure, chain);
    } catch (Throwable ignored) {
      // As in escaped.
    }
  }

  private static void append(Throwable failure, Iterable<? extends Machine> chain) {
    StackTraceElement[] trace = failure.getStackTrace();
    if (indexOf(trace, API + "Co", "await") < 0) {
      List<StackTraceElement> frames = new ArrayList<>(Arrays.asList(trace));
      frames.add(new StackTraceElement(API + "Co", "await", "Co.java", -1));
      frames.addAll(new Traces(chain).chainFrames);
      failure.setStackTrace(frames.toArray(new StackTraceElement[0]));
    }
  }

  /** Translates the frames, and puts the chain, less its first {@code skip}, before a frame. */
  private StackTraceElement[] rewrite(StackTraceElement[] trace, int chainAt, int skip) {
    List<StackTraceElement> frames = new ArrayList<>();
    boolean belowMachine = false;
    boolean inBody = false;
    for (int i = 0; i < trace.length; i++) {
      if (i == chainAt) {
        frames.addAll(chainFrames.subList(skip, chainFrames.size()));
        belowMachine = true;
      }
      StackTraceElement frame = trace[i];
      if (isHidden(frame) || (belowMachine && isPlumbing(frame))) {
        continue;
      }
      Origin origin = originOf(frame.getClassName());
      if (origin == Source.ORIGIN && i >= chainAt) {
        origin = null; // An adapter further out needs its frame, to put its own chain there.
      }
      boolean body =
          originsByClass.containsKey(frame.getClassName())
              && !frame.getMethodName().startsWith("lambda$");
      // A body that is split over several methods is still one call.
      if ((!body || !inBody) && !(body && forwards(trace, i, origin))) {
        frames.add(origin == null ? frame : translate(frame, origin, body));
      }
      belowMachine = body && frame.getMethodName().equals("resume");
      inBody = body && !belowMachine;
    }
    return frames.toArray(new StackTraceElement[0]);
  }

  /** Whether a machine's frame only calls the step in the user's class, whose frame is above it. */
  private static boolean forwards(StackTraceElement[] trace, int index, @Nullable Origin origin) {
    return index > 0
        && origin != null
        && trace[index].getLineNumber() < 0
        && trace[index - 1].getClassName().equals(origin.ownerName);
  }

  private StackTraceElement translate(StackTraceElement frame, Origin origin, boolean body) {
    String type = frame.getClassName();
    String method = frame.getMethodName();
    if (body) {
      method = origin.methodName;
    } else if (method.startsWith("lambda$resume$")) {
      method = "lambda$" + origin.methodName + method.substring("lambda$resume".length());
    }
    // A local or anonymous class goes back into the owner, where the user wrote it.
    String suffix = originsByClass.containsKey(type) ? "" : type.substring(type.lastIndexOf('$'));
    boolean keepsItsLine = !origin.hasLineMap() && type.contains("_Coroutines$");
    return new StackTraceElement(
        origin.ownerName + suffix,
        method,
        keepsItsLine ? frame.getFileName() : origin.fileName,
        keepsItsLine ? frame.getLineNumber() : origin.userLine(frame.getLineNumber()));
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

  /** Whether the frame is an accessor's, or a helper's that plain Java would not have. */
  private static boolean isHidden(StackTraceElement frame) {
    String method = frame.getMethodName();
    boolean wrapsALambda =
        frame.getClassName().contains("_Coroutines$Saved")
            && frame.getLineNumber() < 0
            && !method.equals("resume");
    return method.startsWith("coyield$")
        || wrapsALambda
        || frame.getClassName().startsWith(API + "engine.")
        || frame.getClassName().equals(API + "Yields")
        || (frame.getClassName().startsWith(API + "spi.") && !method.equals("resume"));
  }

  /** Whether the frame is the runtime's own, and not one of the calls that users make. */
  private boolean isPlumbing(StackTraceElement frame) {
    String type = frame.getClassName();
    if (!type.startsWith(API)) {
      return false;
    }
    if (frame.getMethodName().equals("resume") && !type.equals(Machines.class.getName())) {
      // A built-in machine further out needs its frame, to put its own chain there in turn.
      return originsByClass.containsKey(type) && !type.startsWith(API + "spi.");
    }
    String name = type.substring(API.length());
    return switch (name) {
      case "Scheduler", "Scope", "Job", "Signal", "Channel" -> false;
      default -> name.startsWith("spi.") || name.startsWith("engine.") || name.indexOf('.') < 0;
    };
  }

  private static boolean mentions(StackTraceElement[] trace, String machineClass) {
    for (StackTraceElement frame : trace) {
      String type = frame.getClassName();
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
