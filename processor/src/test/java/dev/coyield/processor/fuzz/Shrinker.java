package dev.coyield.processor.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts a failing body down for as long as the symptom stays. The cuts know nothing of types: one
 * that javac rejects is skipped.
 */
final class Shrinker {
  private static final int CUTS_PER_ROUND = 120;
  private static final int MAX_ROUNDS = 12;

  private final Path directory;

  Shrinker(Path directory) {
    this.directory = directory;
  }

  Finding shrink(Finding finding) throws IOException, InterruptedException {
    Finding best = finding;
    int tried = 0;
    for (int round = 0; round < MAX_ROUNDS; round++) {
      List<Cut> cuts =
          Cut.largestFirst(best.program().body()).stream()
              .skip(tried)
              .limit(CUTS_PER_ROUND)
              .toList();
      if (cuts.isEmpty()) {
        break;
      }
      Optional<Finding> smaller = round(best, cuts);
      tried = smaller.isPresent() ? 0 : tried + cuts.size();
      best = smaller.orElse(best);
    }
    return best;
  }

  /** Tries each cut alone, and then more and more of the harmless ones together. */
  private Optional<Finding> round(Finding finding, List<Cut> cuts)
      throws IOException, InterruptedException {
    String body = finding.program().body();
    List<String> harmless =
        stillFailing(finding, cuts.stream().map(cut -> Cut.apply(List.of(cut), body)).toList())
            .stream()
            .map(found -> found.program().body())
            .toList();
    List<Cut> together = new ArrayList<>();
    List<String> bodies = new ArrayList<>();
    for (Cut cut : cuts) {
      if (harmless.contains(Cut.apply(List.of(cut), body))
          && together.stream().noneMatch(cut::overlaps)) {
        together.add(cut);
        bodies.add(Cut.apply(together, body));
      }
    }
    return stillFailing(finding, bodies).stream()
        .min(Comparator.comparingInt(found -> found.program().body().length()));
  }

  private List<Finding> stillFailing(Finding finding, List<String> bodies)
      throws IOException, InterruptedException {
    List<Program> variants =
        IntStream.range(0, bodies.size())
            .mapToObj(i -> finding.program().variant(i, bodies.get(i)))
            .toList();
    return new Fuzzer(directory)
        .check(variants).stream()
            .filter(found -> found.symptom().equals(finding.symptom()))
            .toList();
  }
}
