package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.AsyncGenerator;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A save and a restore run nothing twice, leave nothing open and copy nothing in silence. */
@Saveable
@SuppressWarnings("try")
final class QuietRestoreTest {
  private static final Signal<Void> CLOSED = new Signal<>();
  private static final Signal<String> BELL = new Signal<>();

  private final Scheduler scheduler = new Scheduler();
  private final Scope world = scheduler.newScope();
  private final SaveIds ids = new SaveIds().put("test", this);
  private final List<String> log = new ArrayList<>();
  private Scope level = scheduler.newScope();
  private Scope.Hold menu;
  private Object bag;

  private void frames(int count) {
    for (int i = 0; i < count; i++) {
      scheduler.update(0.1);
    }
  }

  private void reload() {
    level = level.replaceWith(Snapshot.fromBytes(level.snapshot().toBytes(ids), ids));
  }

  @Coroutine
  static Routine<Void> fade() {
    try {
      Co.yield(Wait.frames(3));
    } finally {
      Co.yield(Wait.frames(3));
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> chest() {
    Co.scope().startUnsaved(Co.routine(() -> Co.yield(Wait.frames(3))));
    Co.yield(Co.scope().join());
    log.add("paid");
    return Co.done();
  }

  @Coroutine
  Routine<Void> dialogue() {
    try (Co.Effect box = Co.effect(() -> menu = world.hold(), this::hide)) {
      Co.yield(Wait.frames(3));
    }
    return Co.done();
  }

  private void hide() {
    menu.close();
    CLOSED.fire(null);
  }

  @Coroutine
  Routine<Void> afterTheDialogue() {
    Co.yield(CLOSED);
    log.add("paid");
    return Co.done();
  }

  @Test
  void killingAnUnsavedJobWakesNobody() {
    level.start(chest());
    scheduler.restore(level.snapshot());
    assertThat(log).isEmpty();
    frames(5);
    assertThat(log).containsExactly("paid");
  }

  @Test
  void undoingAnEffectWakesNobodyAndItsHoldIsNotDoubled() {
    level.start(dialogue());
    level.start(afterTheDialogue());
    scheduler.restore(level.snapshot());
    assertThat(log).isEmpty();
    assertThat(world.isPaused()).isTrue();
    frames(5);
    assertThat(log).containsExactly("paid");
    assertThat(world.isPaused()).isFalse();
  }

  @Coroutine
  static Routine<Void> leavesASparkle() {
    Co.scope().startUnsaved(fade());
    return Co.done();
  }

  @Test
  void theCleanUpOfAnUnsavedJobIsLeftOut() {
    level.start(leavesASparkle());
    assertThat(level.jobs()).isNotEmpty();
    reload();
    frames(1);
    assertThat(level.jobs()).isEmpty();
  }

  @Coroutine
  Routine<Void> handsOverItsList() {
    List<Integer> counted = new ArrayList<>();
    return count(counted);
  }

  @Coroutine
  private Routine<Void> count(List<Integer> counted) {
    for (int i = 0; i < 3; i++) {
      counted.add(i);
      Co.yield();
    }
    log.add(counted.toString());
    return Co.done();
  }

  @Test
  void whatIsHandedOverIsStillMade() {
    level.start(handsOverItsList());
    Snapshot early = level.snapshot();
    frames(2);
    scheduler.restore(early);
    reload();
    frames(3);
    assertThat(log).containsExactly("[0, 1, 2]");
  }

  @Coroutine
  private static Routine<List<String>> givesBack(List<String> items) {
    return Co.result(items);
  }

  @Coroutine
  Routine<Void> storesAResult() {
    List<String> items = new ArrayList<>();
    bag = Co.await(givesBack(items));
    Co.yield();
    items.add("sword");
    return Co.done();
  }

  @Coroutine
  static AsyncGenerator<List<String>> emitsItsList() {
    List<String> items = new ArrayList<>();
    Co.emit(items);
    items.add("sword");
    return Co.done();
  }

  @Coroutine
  Routine<Void> storesAnElement() {
    for (List<String> items : Co.each(emitsItsList())) {
      bag = items;
      Co.yield();
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> storesAListener() {
    Signal<String> rung = new Signal<>();
    bag = rung.listen();
    Co.yield();
    rung.fire("ding");
    return Co.done();
  }

  @Test
  void whatReachesAFieldInARoundaboutWayIsNotCopied() {
    for (Routine<?> script : List.of(storesAResult(), storesAnElement(), storesAListener())) {
      Scope scope = scheduler.newScope();
      bag = null;
      scope.start(script);
      assertThat(bag).isNotNull();
      assertThrows(SnapshotException.class, () -> scope.snapshot().toBytes(ids));
    }
  }

  @Coroutine
  Routine<Void> ringsInABlock(Signal<String> heard) {
    Co.yield();
    Co.scope()
        .launch(
            () -> {
              Co.yield();
              BELL.fire("ding");
            });
    log.add(Co.await(heard));
    return Co.done();
  }

  @Test
  void aConstantThatOnlyABlockNamesIsKnown() {
    level.start(ringsInABlock(BELL));
    reload();
    frames(3);
    assertThat(log).containsExactly("ding");
  }

  @Coroutine
  Routine<Void> gathers() {
    List<Integer> both = Co.await(Routine.timeout(5, Routine.all(Co.result(1), Co.result(2))));
    Co.yield();
    log.add(both.toString());
    return Co.done();
  }

  @Test
  void theListOfAllIsMadeThroughATimeoutToo() {
    level.start(gathers());
    reload();
    frames(1);
    assertThat(log).containsExactly("[1, 2]");
  }

  @Coroutine
  static Routine<Void> readsMail(Channel<String> mail) {
    Co.yield(mail.receive());
    return Co.done();
  }

  @Test
  void aChannelWithoutItsIdCostsOnlyItsJob() {
    Channel<String> mail = new Channel<>();
    level.start(readsMail(mail));
    level.start(gathers());
    byte[] bytes = level.snapshot(mail).toBytes(new SaveIds().put("test", this).put("mail", mail));
    level.replaceWith(Snapshot.fromBytes(bytes, ids), (job, misfit) -> log.add(job.name()));
    frames(1);
    assertThat(log).containsExactly("readsMail", "[1, 2]");
  }
}
