package dev.coyield.processor.fuzz;

import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** One run of a saveable coroutine, which is saved and restored at every suspension. */
final class InterruptedRun {
  enum Way {
    /** Rolls back to an earlier snapshot first, so that the restore has something to undo. */
    IN_PLACE,
    /** Goes on in another scheduler, with new machines. */
    THROUGH_BYTES,
    /** The same, and changes between the coroutine and its edited copy whenever that fits. */
    ACROSS_AN_EDIT
  }

  /** What happened in all runs. */
  static final class Counts {
    long restores;
    long acceptedEdits;
    long refusedEdits;

    /** Suspensions inside a stream, or another iterator that the program makes itself. */
    long unsaveable;
  }

  /** A snapshot or a restore failed where it must not. */
  static final class Fault extends Error {
    private static final long serialVersionUID = 1;

    Fault(Exception cause) {
      super(cause);
    }
  }

  private final Program program;
  private final Way way;
  private final Probe t;
  private final Counts counts;
  private final Dice dice;
  private final List<Snapshot> earlier = new ArrayList<>();
  private Scheduler scheduler;
  private Scope scope;

  InterruptedRun(Program program, Way way, Probe t, Counts counts) {
    this.program = program;
    this.way = way;
    this.t = t;
    this.counts = counts;
    this.dice = new Dice(program.seed());
    this.scheduler = newScheduler();
    this.scope = scheduler.newScope();
  }

  private Scheduler newScheduler() {
    Scheduler fresh = new Scheduler();
    fresh.onError((job, failure) -> t.suspensions.report(failure));
    return fresh;
  }

  void step(Routine<?> routine, Suspensions twin) {
    Job<?> job = scope.start(routine);
    while (!job.isDone() && t.suspensions.count() <= twin.count()) {
      interrupt();
      job = scope.jobs().get(0);
      t.suspensions.advance(job, scheduler, twin);
    }
    if (job.state() == Job.State.COMPLETED) {
      t.trace.add("returned", job.result());
    }
  }

  /** {@code keep} makes a job that holds a value in a variable, and shows it in a box. */
  void pull(Object generator, BiFunction<Object[], Object, Routine<?>> keep, int limit)
      throws Exception {
    Object[] box = new Object[1];
    scope.start(keep.apply(box, generator));
    if (!(generator instanceof Iterator)) {
      Object iterator = ((Iterable<?>) afterInterrupt(box)).iterator();
      scope.stopAll();
      earlier.clear();
      scope.start(keep.apply(box, iterator));
    }
    while (((Iterator<?>) afterInterrupt(box)).hasNext() && t.suspensions.count() <= limit) {
      if (t.suspensions.takeAndStop(((Iterator<?>) afterInterrupt(box)).next())) {
        ((AutoCloseable) afterInterrupt(box)).close();
        return;
      }
    }
    t.trace.add("returned", (Object) null);
  }

  private Object afterInterrupt(Object[] box) {
    interrupt();
    scheduler.update(0.01);
    return box[0];
  }

  private void interrupt() {
    try {
      Snapshot now = snapshotIfPossible();
      if (now == null) {
        return;
      }
      counts.restores++;
      if (way == Way.IN_PLACE) {
        earlier.add(now);
        scheduler.restore(dice.pick(earlier));
        scheduler.restore(now);
      } else if (way == Way.THROUGH_BYTES || !crossesTheEdit()) {
        restoreFromBytes(UnaryOperator.identity());
      }
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      throw new Fault(e);
    }
  }

  private Snapshot snapshotIfPossible() {
    try {
      return scope.snapshot();
    } catch (SnapshotException e) {
      if (!e.getMessage()
          .matches("(?s).*(A stream|An iterator \\(java\\.util\\..*\\)) cannot be saved.*")) {
        throw e;
      }
      counts.unsaveable++;
      return null;
    }
  }

  private boolean crossesTheEdit() throws IOException, ClassNotFoundException {
    try {
      restoreFromBytes(this::ofOtherVersion);
      counts.acceptedEdits++;
      return true;
    } catch (SnapshotException refusal) {
      if (SaveableSource.editOf(program) == Edit.LAYOUT
          || !refusal.getMessage().contains("does not fit today's code")) {
        throw refusal;
      }
      counts.refusedEdits++;
      return false;
    }
  }

  private void restoreFromBytes(UnaryOperator<String> edit)
      throws IOException, ClassNotFoundException {
    Scheduler next = newScheduler();
    scope = next.restore(IdStreams.copy(scope, edit));
    scheduler = next;
  }

  /** Makes a description name the other version's method, as if that had replaced it. */
  private String ofOtherVersion(String text) {
    String original = "\nsignature " + program.setting().coroutineName() + "(";
    String edited = original.replace("(", SaveableSource.EDITED + "(");
    if (!text.contains(original) && !text.contains(edited)) {
      return text;
    }
    String content = text.substring(0, text.lastIndexOf('\n') + 1);
    content =
        text.contains(edited)
            ? content.replace(edited, original)
            : content.replace(original, edited);
    return content + "check " + Integer.toHexString(content.hashCode());
  }
}
