package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.processor.CoroutineProcessor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jetbrains.jps.javac.JavacMain;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds with a mock of IntelliJ's own builder, which writes what it was handed at the end. */
class IntelliJIT {
  private final Map<String, byte[]> classes = new HashMap<>();
  private Game game;

  @BeforeEach
  void copy(@TempDir Path folder) throws IOException {
    game = Game.copyTo(folder);
  }

  private String build(boolean wrapsProcessors) throws IOException {
    Path out = Files.createDirectories(game.folder().resolve("out"));
    String log =
        JavacMain.compile(
            List.of("-d", out.toString(), "-cp", Packaged.RUNTIME.toString()),
            game.sources(),
            new CoroutineProcessor(),
            wrapsProcessors,
            (name, bytes) -> assertThat(classes.put(name, bytes)).isNull());
    for (Map.Entry<String, byte[]> each : classes.entrySet()) {
      Files.write(out.resolve(each.getKey().replace('.', '/') + ".class"), each.getValue());
    }
    return log;
  }

  @Test
  void theBuilderIsHandedEachClassOnceAndLinked() throws Exception {
    assertThat(build(true)).isEmpty();
    assertThat(game.play("out").output().strip()).isEqualTo(Game.FIRST_RESULT);
    assertThat(String.join(" ", classes.keySet())).doesNotContain("View");
  }

  @Test
  void anOwnersCodeStillShowsWhatItsCoroutinesUse() throws Exception {
    build(true);
    assertThat(
            Run.jdk(game.folder(), "javap", "-c", "-p", "-cp", "out", "game.Guard").assertSuccess())
        .contains("game/Chest.rate");
  }

  @Test
  void aBuilderOfAnotherMakeIsToldToDelegate() throws Exception {
    String log = build(false);
    assertThat(log).contains("Delegate IDE build/run actions to Maven");
    assertThat(log).contains("1 error");
    assertThat(classes).isEmpty();
  }
}
