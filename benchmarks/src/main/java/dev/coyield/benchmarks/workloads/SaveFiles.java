package dev.coyield.benchmarks.workloads;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.function.UnaryOperator;

/** Turns the snapshot of guards who rest and walk into bytes and back. */
public final class SaveFiles {
  private static final SaveIds IDS = new SaveIds();

  private SaveFiles() {}

  /** With {@code toBytes} and {@code fromBytes}. It fails unless its bytes are the fewer. */
  public static Trial coyield(int jobs) {
    Snapshot snapshot = snapshotOf(jobs);
    int own = snapshot.toBytes(IDS).length;
    int serialised = serialise(snapshot).length;
    if (own >= serialised) {
      throw new IllegalStateException(own + " bytes are not fewer than " + serialised + ".");
    }
    return trial(jobs, saved -> Snapshot.fromBytes(saved.toBytes(IDS), IDS));
  }

  /** With Java serialisation. */
  public static Trial serialisation(int jobs) {
    return trial(jobs, saved -> deserialise(serialise(saved)));
  }

  @Saveable
  @Coroutine
  static Routine<Void> patrol(String name, double rest) {
    for (int lap = 0; lap < name.length(); lap++) {
      Co.yield(Wait.seconds(rest));
      for (int step = 0; step < 30; step++) {
        Co.yield();
      }
    }
    return Co.done();
  }

  private static Snapshot snapshotOf(int jobs) {
    Scheduler scheduler = new Scheduler();
    Scope level = scheduler.newScope();
    for (int i = 0; i < jobs; i++) {
      level.start(patrol("guard " + i, 0.2 + i % 181 / 100.0));
    }
    scheduler.update(1);
    return level.snapshot();
  }

  /** Each round has a new snapshot, as a game has, and the last copy has to load. */
  private static Trial trial(int jobs, UnaryOperator<Snapshot> copy) {
    return new Trial() {
      private final Scope level = new Scheduler().restore(snapshotOf(jobs));
      private Snapshot snapshot = level.snapshot();

      @Override
      public void prepare() {
        snapshot = level.snapshot();
      }

      @Override
      public long round() {
        snapshot = copy.apply(snapshot);
        return jobs;
      }

      @Override
      public void finish() {
        Trial.expect(jobs, new Scheduler().restore(snapshot).jobs().size());
      }
    };
  }

  private static byte[] serialise(Snapshot snapshot) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(snapshot);
    } catch (IOException failure) {
      throw new IllegalStateException(failure);
    }
    return bytes.toByteArray();
  }

  private static Snapshot deserialise(byte[] bytes) {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (Snapshot) in.readObject();
    } catch (IOException | ClassNotFoundException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
