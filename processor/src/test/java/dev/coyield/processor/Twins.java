package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The programs of {@code debugged/}, compiled as coroutines and as plain Java. */
record Twins(Build coroutines, Build plain, Map<String, List<String>> sources) {
  static final List<String> PROGRAMS =
      List.of("Blocks", "Branches", "Closures", "Expressions", "Handlers", "Loops", "Saved");

  static Twins compile(Path work) throws IOException {
    List<Path> files = new ArrayList<>(Build.sourcesIn(Build.resource("debugged")));
    Map<String, List<String>> sources = new HashMap<>();
    for (Path file : files) {
      sources.put(file.getFileName().toString(), Files.readAllLines(file));
    }
    Build coroutines = Build.withProcessor(work.resolve("coroutines"), files, "-g");
    assertThat(coroutines.problems()).isEmpty();
    files.addAll(Build.sourcesIn(Build.resource("plain")));
    return new Twins(coroutines, Build.plain(work.resolve("plain"), files, "-g"), sources);
  }

  /** Whether a line has more than braces, and is not the one that declares a coroutine. */
  boolean isStatement(String file, int line) {
    List<String> lines = sources.get(file);
    return lines != null
        && !lines.get(line - 1).matches("([\\s{});]|else|try|finally|do)*")
        && !lines.get(line - 2).contains("@Coroutine");
  }

  String text(String file, int line) {
    return sources.get(file).get(line - 1);
  }
}
