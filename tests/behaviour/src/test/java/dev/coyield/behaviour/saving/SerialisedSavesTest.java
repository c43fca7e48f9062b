package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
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
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Snapshots that Java serialisation or Kryo writes in one graph with a world. */
@Saveable
@SuppressWarnings("serial")
final class SerialisedSavesTest {
  private static final Signal<String> BELL = new Signal<>();
  private static final List<String> INITIALISED = new ArrayList<>();

  static final class World implements Serializable {
    final Signal<Object> noise = new Signal<>();
    final List<Channel<Object>> ears = new ArrayList<>();
    Job<?> job;
    Snapshot snapshot;
  }

  static final class Late {
    static final Random DICE = new Random();

    static {
      INITIALISED.add("late");
    }

    private Late() {}
  }

  private final Scheduler scheduler = new Scheduler();
  private final Scope level = scheduler.newScope();

  @Coroutine
  private static Routine<Object> carry(Object luggage) {
    Co.yield();
    return Co.result(luggage);
  }

  static Stream<Arguments> valuesAndTheirDamage() {
    return Stream.of(
        Arguments.of((byte) 77, (byte) 77, (byte) 78),
        Arguments.of((short) 777, (short) 777, (short) 778),
        Arguments.of('x', 'x', 'y'),
        Arguments.of(7.5f, 7.5f, 7.25f),
        Arguments.of("gold", "gold", "golf"),
        Arguments.of(0, "porter", "poster"),
        Arguments.of(Wait.frames(777), 777, 778),
        Arguments.of(Wait.every(7), 7e9, 8e9));
  }

  @ParameterizedTest
  @MethodSource("valuesAndTheirDamage")
  void damageToAnyPlainValueIsRefused(Object value, Object stored, Object damaged)
      throws Exception {
    level.start("porter", carry(value));
    byte[] bytes =
        Serialisers.write(level.snapshot(), each -> each.equals(stored) ? damaged : each);
    Snapshot snapshot = (Snapshot) Serialisers.JAVA.read(bytes);
    assertThat(assertThrows(SnapshotException.class, snapshot::misfits))
        .hasMessageThat()
        .contains("damaged");
  }

  @Test
  void kryoWithoutReferencesIsRefused() {
    level.start(carry(new World()));
    Kryo kryo = Serialisers.kryo();
    kryo.setReferences(false);
    Output out = new Output(1024, -1);
    kryo.writeObject(out, level.snapshot());
    Snapshot snapshot = kryo.readObject(new Input(out.toBytes()), Snapshot.class);
    assertThat(assertThrows(SnapshotException.class, () -> scheduler.restore(snapshot)))
        .hasMessageThat()
        .contains("setReferences(true)");
  }

  @Test
  void whatCannotBeSerialisedIsNamedWithItsJobAndLine() {
    level.start("porter", carry(Wait.until(() -> true)));
    Snapshot snapshot = level.snapshot();
    String place = "porter.*carry\\(SerialisedSavesTest.java:\\d+\\).*'luggage'.*lambda";
    assertThat(assertThrows(NotSerializableException.class, () -> Serialisers.JAVA.write(snapshot)))
        .hasMessageThat()
        .containsMatch(place);
    assertThat(assertThrows(RuntimeException.class, () -> Serialisers.KRYO.write(snapshot)))
        .hasMessageThat()
        .containsMatch(place);
  }

  @Coroutine
  private static Routine<String> listen(Object dice) {
    String heard = Co.await(BELL);
    return Co.result(dice == null ? heard : heard + Late.DICE.nextInt(1));
  }

  @ParameterizedTest
  @EnumSource
  void aConstantComesBackAsItself(Serialisers serialiser) throws Exception {
    level.start(listen(null));
    Job<?> job = level.replaceWith(serialiser.copy(level.snapshot())).jobs().get(0);
    BELL.fire("ding");
    assertThat(job.result()).isEqualTo("ding");
  }

  @Test
  void aRollbackReadsNoConstant() {
    level.start(listen(new Random()));
    scheduler.restore(level.snapshot()).close();
    assertThat(INITIALISED).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void channelsInTheWorldStillListenInTheirOrder(Serialisers serialiser) throws Exception {
    World world = new World();
    world.ears.add(world.noise.listen());
    world.ears.add(0, world.noise.listen());
    world.ears.add(world.noise.listen());
    world.noise.fire("before");
    world.ears.get(2).close(new IllegalStateException("deaf"));

    World loaded = serialiser.copy(serialiser.copy(world));
    loaded.noise.fire("after");
    assertThat(loaded.ears.stream().map(Channel::size).toList()).containsExactly(2, 2, 1).inOrder();
    loaded.ears.forEach(ear -> Stream.of(1, 2).forEach(each -> ear.poll()));
    Job<?> race =
        scheduler.start(Routine.select(loaded.ears.get(0).receive(), loaded.ears.get(1).receive()));
    loaded.noise.fire("last");
    assertThat(race.result()).isEqualTo(new Routine.Winner<>(1, "last"));
    scheduler.onError((job, thrown) -> {});
    assertThat(scheduler.start(Routine.all(loaded.ears.get(2).receive())).failure())
        .hasMessageThat()
        .isEqualTo("deaf");
  }

  @ParameterizedTest
  @EnumSource
  void aWinnerInACycleComesBack(Serialisers serialiser) throws Exception {
    World world = new World();
    world.job = level.start(Routine.select(world.noise));
    world.noise.fire(world);
    level.start(carry(world.job.result()));
    world.snapshot = level.snapshot();

    // The record is read first, so all that it leads to is read before it exists.
    World loaded = (World) ((Routine.Winner<?>) serialiser.copy(world.job.result())).value();
    Job<?> carrier = scheduler.restore(loaded.snapshot).jobs().get(0);
    scheduler.update(1);
    assertThat(loaded.job.result()).isEqualTo(new Routine.Winner<>(0, loaded));
    assertThat(carrier.result()).isEqualTo(new Routine.Winner<>(0, loaded));
  }
}
