package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.coyield.Scheduler;
import dev.coyield.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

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

  private static List<String> uninterrupted() {
    Scheduler scheduler = newScheduler();
    List<String> log = StoredGame.begin(scheduler).finish(scheduler);
    assertThat(log).contains("0 left");
    return log;
  }

  private static List<String> playedFrom(byte[] bytes, Serialisers serialiser) throws Exception {
    StoredGame game = (StoredGame) serialiser.read(bytes);
    Scheduler scheduler = newScheduler();
    scheduler.restore(game.snapshot);
    return game.finish(scheduler);
  }

  @ParameterizedTest
  @MethodSource("saves")
  void anEarlierReleasesSaveGoesOnAsIfUninterrupted(Path save) throws Exception {
    Serialisers serialiser =
        save.toString().endsWith(".kryo") ? Serialisers.KRYO : Serialisers.JAVA;
    assertThat(playedFrom(Files.readAllBytes(save), serialiser)).isEqualTo(uninterrupted());
  }

  @ParameterizedTest
  @EnumSource
  void todaysSaveGoesOnAsIfUninterrupted(Serialisers serialiser) throws Exception {
    byte[] bytes = serialiser.write(StoredGame.begin(newScheduler()));
    assertThat(playedFrom(bytes, serialiser)).isEqualTo(uninterrupted());
    String version = System.getProperty("saves.write");
    if (version != null) {
      String suffix =
          serialiser == Serialisers.JAVA ? "ser" : serialiser.name().toLowerCase(Locale.ROOT);
      Files.write(SAVES.resolve(version + "." + suffix), bytes);
    }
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
