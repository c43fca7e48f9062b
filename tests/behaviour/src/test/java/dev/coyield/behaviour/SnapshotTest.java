package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.coyield.Awaitable;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The scheduler's side of snapshots: scopes, holds, channels, outsiders, misfits and damage. */
class SnapshotTest extends Stage {
  private static SnapshotTest current;

  private final Scope level = scheduler.newScope();

  @BeforeEach
  void becomeCurrent() {
    current = this;
  }

  /** The routines are static, so that a snapshot of them does not hold the test. */
  @Saveable
  static final class Script {
    private Script() {}

    @Coroutine
    static Routine<Void> say(String name, Awaitable<?> awaitable) {
      Object value = Co.await(awaitable);
      current.log(name + " " + value + "@" + current.scheduler.frame());
      return Co.done();
    }

    @Coroutine
    static Routine<Void> freeze(Scope target, int after, int frames) {
      Co.yield(Wait.frames(after));
      Scope.Hold hold = target.hold();
      Co.yield(Wait.frames(frames));
      hold.close();
      return Co.done();
    }

    @Coroutine
    static Routine<Void> launch(Scope where, Routine<?> routine) {
      Co.yield();
      where.start(routine);
      return Co.done();
    }

    @Coroutine
    static Routine<Void> guard(Key key, Scope target) {
      Scope.Hold hold = target.hold();
      Co.scope().start(say("helper", Wait.frames(1)));
      Co.yield();
      current.log(key);
      hold.close();
      return Co.done();
    }

    @Coroutine
    static Routine<Integer> nest(int depth) {
      if (depth == 0) {
        Co.yield();
        return Co.result(0);
      }
      int below = Co.await(depth % 2 == 0 ? nest(depth - 1) : Routine.race(nest(depth - 1)));
      return Co.result(below + 1);
    }

    @Coroutine
    static Routine<Void> spawn(int depth) {
      Co.yield();
      if (depth > 0) {
        Co.await(Co.scope().start(spawn(depth - 1)));
      }
      Co.yield();
      return Co.done();
    }

    @Coroutine
    static Routine<Void> idle() {
      Co.yield();
      return Co.done();
    }
  }

  record Key() implements Serializable {}

  @SuppressWarnings({"unchecked", "BanSerializableRead"})
  private static <T> T copy(T graph, UnaryOperator<Object> resolve) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(graph);
    }
    return (T)
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object object) {
            return resolve.apply(object);
          }
        }.readObject();
  }

  private static <T> T copy(T graph) throws Exception {
    return copy(graph, object -> object);
  }

  @SuppressWarnings("unchecked")
  private static <T> T copyByKryo(T graph) {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    Output out = new Output(1024, -1);
    kryo.writeClassAndObject(out, graph);
    return (T) kryo.readClassAndObject(new Input(out.toBytes()));
  }

  private static Field field(String name) throws NoSuchFieldException {
    Field field = Snapshot.class.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  @Test
  void aRollbackClosesLaterHoldsOfItsJobsAndRetakesEarlierOnes() {
    Scope early = scheduler.newScope();
    Scope late = scheduler.newScope();
    level.start(Script.freeze(early, 1, 1));
    level.start(Script.freeze(late, 2, 5));
    frames(1);
    Snapshot snapshot = level.snapshot();
    frames(1);
    Scope.Hold menu = level.hold();
    scheduler.restore(snapshot);
    assertThat(List.of(early.isPaused(), late.isPaused(), level.isPaused()))
        .containsExactly(true, false, true)
        .inOrder();
    menu.close();
    frames(1);
    assertThat(List.of(early.isPaused(), late.isPaused())).containsExactly(false, true).inOrder();
  }

  @Test
  void outsidersWhoWaitForADroppedJobResumeInTheNextUpdate() {
    Job<Void> kept = level.start(Script.say("kept", Wait.frames(2)));
    Snapshot snapshot = level.snapshot();
    Job<String> dropped = level.start(work("dropped", never()));
    Job<String> posted = level.newScope().post(work("posted", null));
    CompletableFuture<String> future = dropped.toFuture();
    scheduler.start(watch("mourner", dropped));
    scheduler.start(watch("friend", kept));
    scheduler.restore(snapshot);
    expect();
    assertThat(future.isCancelled()).isTrue();
    assertThat(posted.state()).isEqualTo(Job.State.STOPPED);
    frames(2);
    expect("mourner caught CancellationException", "kept null@2", "friend got null");
  }

  @Test
  void outsidersAtAChannelFollowItsRestoredItems() {
    Channel<String> full = new Channel<>(1);
    Channel<String> empty = new Channel<>(1);
    full.offer("old");
    Snapshot snapshot = level.snapshot(full, empty);
    scheduler.start(watch("first", full.receive()));
    scheduler.start(watch("second", full.receive()));
    empty.offer("in the way");
    scheduler.start(watch("sender", empty.send("new")));
    expect("first got old");
    scheduler.restore(snapshot);
    expect();
    frames(1);
    scheduler.start(watch("third", empty.receive()));
    expect("second got old", "sender got null", "third got new");
  }

  @Test
  void anItemKeptForADroppedReceiverGoesToTheNext() {
    Channel<String> channel = new Channel<>();
    Snapshot snapshot = level.snapshot();
    level.start(watch("dropped", channel.receive())).pause();
    scheduler.start(watch("next", channel.receive()));
    channel.offer("item");
    scheduler.restore(snapshot);
    frames(1);
    expect("next got item");
  }

  @Test
  void listenersKeepTheirOrder() throws Exception {
    Signal<String> signal = new Signal<>();
    Channel<String> first = signal.listen();
    level.start(Script.say("second", signal.listen().receive()));
    level.start(Script.say("first", first.receive()));
    record Save(Snapshot snapshot, Signal<String> signal) implements Serializable {}
    Save save = copy(new Save(level.snapshot(), signal));
    scheduler.restore(save.snapshot());
    save.signal().fire("hears");
    expect("first hears@0", "second hears@0");
  }

  @Test
  void aRoutineThatAnOutsiderHasStartedSinceIsLeftToIt() {
    level.start(Script.launch(scheduler.newScope(), Script.say("runs", Wait.frames(2))));
    Snapshot snapshot = level.snapshot();
    frames(1);
    scheduler.restore(snapshot);
    frames(3);
    expect("runs null@3", "runs null@4");
  }

  @Test
  void whatWasStillDueHappensInTheNextUpdate() {
    level.start(Script.say("timer", Wait.seconds(0.1)));
    scheduler.start(after(null, () -> scheduler.restore(level.snapshot())));
    level.start(Script.say("frame", Wait.frames(1)));
    level.start(Script.say("late", Wait.lateUpdate()));
    frames(2);
    expect("frame null@2", "timer null@2", "late null@2");
  }

  @Test
  void aScopeCanMoveToAnotherParentOrScheduler() {
    Job<Void> job = level.start(Script.say("timer", Wait.seconds(1)));
    Snapshot snapshot = level.snapshot();
    Scope fast = scheduler.newScope();
    fast.setTimeScale(4);
    assertThat(fast.restore(snapshot)).isSameInstanceAs(level);
    frames(1);
    expect("timer null@1");
    Scheduler other = new Scheduler();
    other.restore(snapshot);
    assertThat(scheduler.jobs()).isEmpty();
    assertThat(other.jobs()).containsExactly(job);
    other.update(1);
    expect("timer null@1");
    assertThrows(IllegalStateException.class, () -> level.newScope().restore(snapshot));
  }

  @Test
  void aMisfitTakesItsScopeAndItsHoldsWithIt() throws Exception {
    Scope crowd = level.newScope();
    Job<Void> guard = level.start(Script.guard(new Key(), crowd));
    crowd.start(Script.say("crowd", guard.join()));
    Snapshot snapshot = copy(level.snapshot(), object -> object instanceof Key ? "key" : object);
    level.pause();
    SnapshotException refusal =
        assertThrows(SnapshotException.class, () -> scheduler.restore(snapshot));
    assertThat(refusal).hasMessageThat().containsMatch("guard.*SnapshotTest.java:\\d+.*'key'");
    assertThat(scheduler.jobs()).hasSize(3);
    scheduler.restore(snapshot, (job, why) -> log(job.name() + " " + job.state()));
    frames(2);
    expect("guard STOPPED", "crowd STOPPED@1");
  }

  @Test
  void shellsAreEndedUntilTheyAreRestored() throws Exception {
    record Shells(Scope scope, Job<?> live, Job<?> failed, Channel<String> channel)
        implements Serializable {}
    Channel<String> channel = new Channel<>(1);
    channel.offer(null);
    Job<?> failed = level.start(failAfter(atOnce(), "broke"));
    expect("onError FAILED broke");
    Shells shells = copy(new Shells(level, level.start(Script.idle()), failed, channel));
    assertThat(shells.scope().isClosed()).isTrue();
    assertThat(shells.scope().post(Script.idle()).state()).isEqualTo(Job.State.STOPPED);
    assertThat(shells.live().toFuture().isCancelled()).isTrue();
    assertThat(shells.channel().offer("more")).isFalse();
    scheduler.start(watch("failed", shells.failed()));
    scheduler.start(watch("channel", shells.channel().receive()));
    expect("failed caught broke", "channel got null");
    assertThrows(IOException.class, () -> copy(scheduler));
  }

  @Test
  void aRoutineThatKryoHasCopiedRefusesToRun() {
    Routine<Void> started = Script.idle();
    level.start(started);
    for (Routine<Void> routine : List.of(Script.idle(), started)) {
      Routine<Void> copy = copyByKryo(routine);
      assertThat(assertThrows(IllegalStateException.class, () -> level.start(copy)))
          .hasMessageThat()
          .contains("copied field by field");
    }
  }

  private static long[] numbersOf(Snapshot deserialised) throws Exception {
    return (long[]) ((Object[]) field("objects").get(deserialised))[0];
  }

  @Test
  void damageAndNewerFormatsAreRefusedWhole() throws Exception {
    level.start(Script.say("all", Routine.all(Wait.seconds(1), new Channel<>().receive())));
    Snapshot original = level.snapshot();
    level.close();
    List<Snapshot> damaged = new ArrayList<>();
    for (int i = 0; i < numbersOf(copy(original)).length; i++) {
      damaged.add(copy(original));
      numbersOf(damaged.get(i))[i] ^= 1L << (i % Long.SIZE);
    }
    damaged.add(copy(original, object -> "all".equals(object) ? "alt" : object));
    damaged.add(copy(original, object -> object instanceof Job ? null : object));
    damaged.add(copy(original));
    field("formatVersion").setInt(damaged.get(damaged.size() - 1), 3);
    for (Snapshot snapshot : damaged) {
      assertThat(
              assertThrows(
                  SnapshotException.class, () -> scheduler.restore(snapshot, (job, why) -> {})))
          .hasMessageThat()
          .containsMatch("damaged|has format 3");
    }
    assertThat(scheduler.dump()).doesNotContain("Scope");
  }

  @Test
  void manyJobsAndDeepChainsNeedNoRecursion() throws Exception {
    Job<Void> spawner = level.start(Script.spawn(10_000));
    for (int i = 0; i < 10_000; i++) {
      scheduler.update(0);
    }
    level.start(Script.say("depth", Script.nest(10_000)));
    for (int i = 0; i < 100_000; i++) {
      level.start(Script.idle());
    }
    Snapshot snapshot = level.snapshot();
    scheduler.restore(snapshot);
    assertThat(spawner.isDone()).isFalse();
    level.close();
    Scope loaded = scheduler.restore(copy(snapshot));
    assertThat(loaded.jobs()).hasSize(110_002);
    frames(1);
    expect("depth 10000@10001");
  }
}
