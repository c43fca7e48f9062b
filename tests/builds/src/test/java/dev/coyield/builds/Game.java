package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A copy of the project in {@code src/it/game}, outside the checkout, to edit and rebuild. */
record Game(Path folder) {
  static final String FIRST_RESULT = "hp=7 loot=1 long la";

  static Game copyTo(Path folder) throws IOException {
    return new Game(Packaged.copyProject("game", folder));
  }

  Path source(String className) {
    return folder.resolve("src/main/java/game/" + className + ".java");
  }

  List<String> sources() throws IOException {
    try (Stream<Path> files = Files.list(source("Main").getParent())) {
      return files.map(Path::toString).sorted().toList();
    }
  }

  void edit(String className, String from, String to) throws IOException {
    String text = Files.readString(source(className));
    assertThat(text).contains(from);
    Files.writeString(source(className), text.replace(from, to));
  }

  /** Adds an owner that nothing uses, and whose machine never names it. */
  void addEcho() throws IOException {
    Files.writeString(
        source("Echo"),
        """
        package game;
        import dev.coyield.*;
        class Echo { @Coroutine static Routine<Void> fade() { Co.yield(); return Co.done(); } }
        """);
  }

  /** The names of the files under a folder of the project that start in one of these ways. */
  List<String> filesIn(String subfolder, String... prefixes) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(subfolder))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> Stream.of(prefixes).anyMatch(name::startsWith))
          .toList();
    }
  }

  /** Runs the game from a folder of classes, or a path of them. */
  Run play(String classes) throws IOException, InterruptedException {
    return Run.jdk(
        folder, "java", "-cp", classes + File.pathSeparator + Packaged.RUNTIME, "game.Main");
  }

  /** Adds a program whose one block is all that it has of coyield. It prints "ding dong". */
  void addBell() throws IOException {
    Files.writeString(
        source("Bell"),
        """
        package game;
        import dev.coyield.*;
        class Bell {
          public static void main(String[] args) {
            String first = "ding", second = "dong";
            Scheduler scheduler = new Scheduler();
            scheduler.launch(() -> { Co.yield(); System.out.println(first + " " + second); });
            scheduler.update(1);
          }
        }
        """);
  }

  /** Runs that program, and returns what it prints. */
  String ring(String classes) throws IOException, InterruptedException {
    return Run.jdk(
            folder, "java", "-cp", classes + File.pathSeparator + Packaged.RUNTIME, "game.Bell")
        .output()
        .strip();
  }
}
