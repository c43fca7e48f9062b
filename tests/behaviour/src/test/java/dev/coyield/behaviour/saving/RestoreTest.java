package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Awaitable;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Job;
import dev.coyield.Permits;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.Wait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a restore does to made values, endings, resources, unsaved jobs and time. */
@Saveable
@SuppressWarnings("try")
final class RestoreTest {
  private final Scheduler scheduler = new Scheduler();
  private final Scope level = scheduler.newScope("level");
  private final List<String> log = new ArrayList<>();
  private int luck;

  RestoreTest() {
    scheduler.onError((job, thrown) -> log.add(job.name() + ": " + thrown.getMessage()));
  }

  /** Returns what these frames have logged. */
  private List<String> play(int frames) {
    log.clear();
    for (int i = 0; i < frames; i++) {
      scheduler.update(1 / 60.0);
    }
    return List.copyOf(log);
  }

  @Coroutine
  private Routine<Void> hoard() {
    int[][] grid = new int[2][2];
    StringBuilder text = new StringBuilder();
    Map<String, Integer> sorted = new TreeMap<>(Comparator.reverseOrder());
    Deque<Routine<Integer>> plans = new ArrayDeque<>();
    for (int i = 0; i < 3; i++) {
      plans.add(gamble(1));
    }
    for (int i = 0; !plans.isEmpty(); i++) {
      Co.yield(plans.remove());
      grid[1][i % 2]++;
      text.append(i);
      sorted.put("k" + i, i);
      log.add(Arrays.deepToString(grid) + text + sorted);
    }
    return Co.done();
  }

  @Coroutine
  private Routine<Integer> gamble(int frames) {
    Co.yield(Wait.frames(frames));
    return Co.result(luck);
  }

  @Test
  void whatTheScriptMadeIsPutBackWithTheRoutinesInIt() {
    level.start(hoard());
    play(1);
    Snapshot snapshot = level.snapshot();
    List<String> first = play(3);
    assertThat(first).hasSize(2);
    scheduler.restore(snapshot);
    assertThat(play(3)).isEqualTo(first);
  }

  @Coroutine
  private Routine<Void> lend() {
    int[] count = {0};
    Co.yield(tally(() -> ++count[0]));
    return Co.done();
  }

  @Coroutine
  private Routine<Void> tally(IntSupplier next) {
    while (true) {
      Co.yield();
      log.add("count " + next.getAsInt());
    }
  }

  @Test
  void aMadeValueThatOnlyALambdaStillReadsIsPutBack() {
    level.start(lend());
    Snapshot snapshot = level.snapshot();
    play(2);
    scheduler.restore(snapshot);
    assertThat(play(1)).containsExactly("count 1");
  }

  @Test
  void eachSnapshotGivesAJobTheEndingThatItHadThen() {
    Job<Integer> job = level.newScope().start(gamble(1));
    Snapshot live = level.snapshot();
    List<Snapshot> futures = new ArrayList<>();
    for (luck = 0; luck < 3; luck++) {
      scheduler.restore(live);
      play(1);
      futures.add(level.snapshot());
    }
    scheduler.restore(live);
    job.stop();
    Snapshot stopped = level.snapshot();
    for (int future : new int[] {1, 0, 2, 0}) {
      scheduler.restore(futures.get(future));
      assertThat(job.result()).isEqualTo(future);
    }
    scheduler.restore(stopped);
    assertThat(job.state()).isEqualTo(Job.State.STOPPED);
  }

  @Coroutine
  private Routine<Void> tell(Awaitable<?> news) {
    log.add("got " + Co.await(news));
    return Co.done();
  }

  @Test
  void anOutsiderWhoWaitsForSuchAJobGetsThatEnding() {
    Job<Integer> job = level.start(gamble(1));
    Snapshot live = level.snapshot();
    play(1);
    Snapshot ended = level.snapshot();
    scheduler.restore(live);
    scheduler.start(tell(job));
    scheduler.restore(ended);
    assertThat(play(1)).containsExactly("got 0");
  }

  @Coroutine
  private Routine<Void> beat(String name, double seconds) {
    while (true) {
      Co.yield(Wait.seconds(seconds));
      log.add(name + " " + Co.time());
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 0.7})
  void aReplayIsTheSameToTheNanosecondWheneverItBegins(double speed) {
    level.setTimeScale(speed);
    level.start(beat("slow", 0.2));
    level.start(beat("quick", 0.1));
    level.start(beat("frame", 0));
    play(1);
    Snapshot snapshot = level.snapshot();
    List<String> first = play(40);
    for (int replay = 0; replay < 3; replay++) {
      scheduler.restore(snapshot);
      assertThat(play(40)).isEqualTo(first);
    }
  }

  @Coroutine
  private Routine<Void> show(String what) {
    try (Co.Effect shown = Co.effect(() -> note("show " + what), () -> note("hide " + what))) {
      Co.yield(Wait.seconds(99));
    }
    return Co.done();
  }

  private void note(String line) {
    log.add(line);
    if (luck < 0 && line.endsWith("fog")) {
      throw new IllegalStateException("no " + line);
    }
  }

  @Test
  void whatAnEffectThrowsInARestoreGoesToOnErrorAndTheOthersGoOn() {
    level.start("foggy", show("fog"));
    level.start(show("rain"));
    Snapshot snapshot = level.snapshot();
    level.start(show("snow"));
    log.clear();
    luck = -1;
    scheduler.restore(snapshot);
    assertThat(log)
        .containsExactly(
            "hide snow",
            "hide rain",
            "hide fog",
            "foggy: no hide fog",
            "show fog",
            "foggy: no show fog",
            "show rain")
        .inOrder();
  }

  @Test
  void theEffectOfAMisfitIsNotApplied() {
    level.start(show("fog"));
    byte[] bytes = level.snapshot().toBytes(new SaveIds().put("test", this));
    log.clear();
    level.replaceWith(Snapshot.fromBytes(bytes, new SaveIds()), (job, why) -> log.add("misfit"));
    assertThat(log).containsExactly("hide fog", "misfit").inOrder();
  }

  @Test
  void anUnsavedJobAndItsEffectsAreLeftOutAndKilledFirst() {
    level.startUnsaved(show("spark"));
    level.start(show("fog"));
    Snapshot snapshot = level.snapshot();
    log.clear();
    scheduler.restore(snapshot);
    assertThat(log).containsExactly("hide spark", "hide fog", "show fog").inOrder();
    assertThat(level.jobs()).hasSize(1);
  }

  @Test
  void aSavedJobCannotWaitForAnUnsavedOne() {
    level.start(tell(level.startUnsaved(gamble(9))));
    assertThat(assertThrows(SnapshotException.class, level::snapshot))
        .hasMessageThat()
        .contains("unsaved");
  }

  @Test
  void aRefusedReplacementKillsNothing() {
    Scope inner = level.newScope();
    inner.start(show("fog"));
    Snapshot around = level.snapshot();
    log.clear();
    assertThrows(IllegalStateException.class, () -> inner.replaceWith(around));
    assertThrows(IllegalStateException.class, () -> scheduler.replaceWith(around));
    assertThat(log).isEmpty();
    assertThat(level.replaceWith(around)).isSameInstanceAs(level);
    assertThat(log).containsExactly("hide fog", "show fog").inOrder();
  }

  @Coroutine
  private Routine<Void> work(String who, Permits tools) {
    try (Permits.Permit tool = Co.await(tools.acquire())) {
      log.add(who + " works");
      Co.yield(Wait.frames(2));
    }
    return Co.done();
  }

  @Test
  void aPermitIsGivenBackEvenPastTheCount() {
    Permits tools = new Permits(1);
    level.start(work("Ann", tools));
    level.start(work("Bob", tools));
    Snapshot snapshot = level.snapshot();
    play(4);
    scheduler.start(work("a stranger", tools));
    play(1);
    scheduler.restore(snapshot);
    assertThat(play(1)).isEmpty();
    assertThat(play(1)).containsExactly("Bob works");
    play(2);
    assertThat(tools.available()).isEqualTo(1);
  }

  @Test
  void thePermitOfADroppedJobGoesToAnOutsiderInTheNextUpdate() {
    Permits tools = new Permits(1);
    Snapshot empty = level.snapshot();
    level.start(work("Ann", tools));
    scheduler.start(work("a stranger", tools));
    log.clear();
    scheduler.restore(empty);
    assertThat(log).isEmpty();
    assertThat(play(1)).containsExactly("a stranger works");
  }

  @Coroutine
  private static Routine<Void> freeze(Scope scope) {
    try (Scope.Hold hold = scope.hold()) {
      Co.yield(Wait.frames(2));
    }
    return Co.done();
  }

  @Test
  void aHoldOnAScopeOutsideIsTakenAgainByItsId() {
    Scope enemies = scheduler.newScope();
    level.start(freeze(enemies));
    assertThrows(SnapshotException.class, () -> level.snapshot().toBytes(new SaveIds()));
    byte[] bytes = level.snapshot().toBytes(new SaveIds().put("enemies", enemies));
    Scope loaded = scheduler.newScope();
    level.replaceWith(Snapshot.fromBytes(bytes, new SaveIds().put("enemies", loaded)));
    assertThat(List.of(enemies.isPaused(), loaded.isPaused()))
        .containsExactly(false, true)
        .inOrder();
    play(2);
    assertThat(loaded.isPaused()).isFalse();
  }
}
