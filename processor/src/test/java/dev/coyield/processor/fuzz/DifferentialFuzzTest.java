package dev.coyield.processor.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random bodies behave as coroutines just as they do in plain Java; see docs/fuzzing.md. */
class DifferentialFuzzTest {
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 1);
  private static final long COUNT = Long.getLong("fuzz.count", 100);
  private static final int SYMPTOMS_TO_SHRINK = Integer.getInteger("fuzz.shrink", 1);

  private static final Path REPORTS = Path.of("target", "fuzz");

  @Test
  void coroutinesAgreeWithPlainJava(@TempDir Path directory) throws Exception {
    Fuzzer fuzzer = new Fuzzer(directory);
    List<Finding> findings = new ArrayList<>();
    long end = FIRST_SEED + COUNT;
    for (long from = FIRST_SEED, to; from < end; from = to) {
      to = Math.min(from + Program.BATCH - (from - 1) % Program.BATCH, end);
      LongStream seeds = LongStream.range(from, to);
      for (Finding finding : fuzzer.check(seeds.mapToObj(Program::generate).toList())) {
        System.out.println(finding.summary());
        save(finding, ".txt");
        findings.add(finding);
      }
      long done = to - FIRST_SEED;
      if (done % 500 == 0 || done == COUNT) {
        System.out.printf(
            "%d programs, %d skipped, %d runs, %d findings%n",
            done, fuzzer.skipped(), fuzzer.runs(), findings.size());
      }
    }
    if (!findings.isEmpty()) {
      fail(
          "%d of %d programs disagree; all are in %s. The smallest:%n%s"
              .formatted(findings.size(), COUNT, REPORTS, smallest(findings, directory).report()));
    }
    assertTrue(fuzzer.skipped() <= 1 + COUNT / 50, "too many programs were skipped");
  }

  @Test
  void aSeedAlwaysGivesTheSameProgram() {
    for (long seed = 1; seed <= 20; seed++) {
      assertEquals(Program.generate(seed), Program.generate(seed));
    }
  }

  /** Shrinks the shortest program of each of the first few symptoms. */
  private static Finding smallest(List<Finding> findings, Path directory) throws Exception {
    findings.sort(Comparator.comparingInt(finding -> finding.program().body().length()));
    Set<String> symptoms = new HashSet<>();
    List<Finding> shrunk = new ArrayList<>();
    for (Finding finding : findings) {
      if (symptoms.size() < SYMPTOMS_TO_SHRINK && symptoms.add(finding.symptom())) {
        shrunk.add(save(new Shrinker(directory).shrink(finding), "-shrunk.txt"));
      }
    }
    return (shrunk.isEmpty() ? findings : shrunk).get(0);
  }

  private static Finding save(Finding finding, String suffix) throws IOException {
    Path file = Files.createDirectories(REPORTS).resolve(finding.program().seed() + suffix);
    Files.writeString(file, finding.report());
    return finding;
  }
}
