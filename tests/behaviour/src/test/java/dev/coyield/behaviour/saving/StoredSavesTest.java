package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.coyield.Co;
import dev.coyield.SaveIds;
import dev.coyield.Scheduler;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every release has to load the saves that earlier ones wrote. Never change or delete one. A
 * release that changes what is stored adds its own with {@code -Dsaves.write=<its version>}.
 */
final class StoredSavesTest {
  private static final Path SAVES = Path.of("src/test/resources/saves");

  static List<Path> saves() throws IOException {
    try (Stream<Path> files = Files.list(SAVES)) {
      return files.sorted().toList();
    }
  }

  private static Scheduler newScheduler() {
    Scheduler scheduler = new Scheduler(() -> 0);
    scheduler.onError(
        (job, failure) -> {
          throw new AssertionError(failure);
        });
    return scheduler;
  }

  private static List<String> uninterrupted(String name) {
    Scheduler scheduler = newScheduler();
    List<String> log =
        name.contains("siege")
            ? StoredSiege.begin(scheduler).finish(scheduler)
            : StoredGame.begin(scheduler).finish(scheduler);
    assertThat(log.get(log.size() - 1)).startsWith("0 left");
    return log;
  }

  static SaveIds idsOf(StoredGame game) {
    return new SaveIds()
        .put("game", game)
        .put("horn", game.horn)
        .put("mail", game.mail)
        .putAll(Signal.class, signal -> "mute", id -> new Signal<>())
        .putAll(ArrayList.class, log -> "log", id -> (ArrayList<?>) game.log)
        .byValue(char[].class);
  }

  /** Returns what happens from a save on. Its name tells the game and how it was written. */
  private static List<String> playedFrom(String name, byte[] bytes) throws Exception {
    Scheduler scheduler = newScheduler();
    if (name.endsWith(".bytes") && name.contains("siege")) {
      StoredSiege siege = new StoredSiege();
      scheduler.restore(Snapshot.fromBytes(bytes, siege.ids()));
      return siege.finish(scheduler);
    } else if (name.endsWith(".bytes")) {
      StoredGame game = new StoredGame();
      game.ended = scheduler.start(Co.result(7));
      game.level = scheduler.restore(Snapshot.fromBytes(bytes, idsOf(game)));
      return game.finish(scheduler);
    }
    Object graph = serialiserOf(name).read(bytes);
    if (graph instanceof StoredSiege siege) {
      scheduler.restore(siege.snapshot);
      return siege.finish(scheduler);
    }
    scheduler.restore(((StoredGame) graph).snapshot);
    return ((StoredGame) graph).finish(scheduler);
  }

  private static Serialisers serialiserOf(String name) {
    return name.endsWith(".kryo") ? Serialisers.KRYO : Serialisers.JAVA;
  }

  @ParameterizedTest
  @MethodSource("saves")
  void aStoredSaveGoesOnAsIfUninterrupted(Path save) throws Exception {
    String name = save.getFileName().toString();
    assertThat(playedFrom(name, Files.readAllBytes(save))).isEqualTo(uninterrupted(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {".ser", ".kryo", ".bytes", "-siege.ser", "-siege.kryo", "-siege.bytes"})
  void todaysSaveGoesOnAsIfUninterrupted(String name) throws Exception {
    byte[] bytes;
    if (name.contains("siege")) {
      StoredSiege siege = StoredSiege.begin(newScheduler());
      bytes =
          name.endsWith(".bytes")
              ? siege.snapshot.toBytes(siege.ids())
              : serialiserOf(name).write(siege);
    } else {
      StoredGame game = StoredGame.begin(newScheduler());
      bytes =
          name.endsWith(".bytes")
              ? game.snapshot.toBytes(idsOf(game))
              : serialiserOf(name).write(game);
    }
    assertThat(playedFrom(name, bytes)).isEqualTo(uninterrupted(name));
    String version = System.getProperty("saves.write");
    if (version != null) {
      Files.write(SAVES.resolve(version + name), bytes);
    }
  }

  @Test
  void aSaveOfFormat1CanBeSavedAgainAsBytes() throws Exception {
    StoredGame old =
        (StoredGame) Serialisers.JAVA.read(Files.readAllBytes(SAVES.resolve("0.2.0.ser")));
    byte[] bytes = newScheduler().restore(old.snapshot).snapshot().toBytes(idsOf(old));
    assertThat(playedFrom(".bytes", bytes)).isEqualTo(uninterrupted(".bytes"));
  }

  /** A change inside the game's own objects cannot be noticed, so some damaged saves do load. */
  @Test
  void damagedBytesNeverLeaveAHalfRestoredScope() throws Exception {
    byte[] whole = Serialisers.JAVA.write(StoredGame.begin(newScheduler()));
    Scheduler intact = newScheduler();
    int jobs = intact.restore(((StoredGame) Serialisers.JAVA.read(whole)).snapshot).jobs().size();
    SplittableRandom random = new SplittableRandom(1);
    int refused = 0;
    for (int i = Integer.getInteger("fuzz.count", 400); i > 0; i--) {
      byte[] bytes = whole.clone();
      int place = random.nextInt(bytes.length);
      bytes[place] ^=
          (byte) (random.nextBoolean() ? 1 << random.nextInt(8) : random.nextInt(1, 256));
      StoredGame game = readIfPossible(bytes);
      if (game == null || game.snapshot == null) {
        continue;
      }
      Scheduler scheduler = newScheduler();
      try {
        scheduler.restore(game.snapshot);
        assertWithMessage("byte %s", place).that(scheduler.jobs()).hasSize(jobs);
      } catch (SnapshotException e) {
        refused++;
        assertWithMessage("byte %s", place).that(scheduler.jobs()).isEmpty();
        assertWithMessage("byte %s", place)
            .that(game.level == null || game.level.isClosed())
            .isTrue();
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  private static StoredGame readIfPossible(byte[] bytes) {
    try {
      return (StoredGame) Serialisers.JAVA.read(bytes);
    } catch (IOException | ClassNotFoundException | RuntimeException refusedByTheSerialiser) {
      return null;
    }
  }
}
