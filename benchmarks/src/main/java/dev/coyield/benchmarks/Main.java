package dev.coyield.benchmarks;

import dev.coyield.benchmarks.workloads.GradleEdit;
import dev.coyield.benchmarks.workloads.SimPyBank;
import dev.coyield.benchmarks.workloads.Trial;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kotlin.KotlinVersion;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the benchmarks from the project's root, prints the tables and draws the chart. */
public final class Main {
  private static final String BEGIN = "<!-- benchmarks/run writes from here -->\n";
  private static final String END = "<!-- to here -->\n";

  private Main() {}

  /**
   * Takes the names of the workloads to run, {@code --publish} to run all and update the docs, or
   * {@code --check} to try each without measuring.
   */
  public static void main(String[] args) throws IOException, RunnerException {
    if (List.of(args).equals(List.of("--check"))) {
      check();
      return;
    }
    boolean publish = List.of(args).equals(List.of("--publish"));
    List<String> known = Arrays.stream(Workload.values()).map(Workload::id).toList();
    List<String> wanted = publish || args.length == 0 ? known : List.of(args);
    if (!known.containsAll(wanted)) {
      System.err.println("Usage: benchmarks/run [--publish | --check | WORKLOAD...]");
      System.err.println("The workloads are: " + String.join(" ", known));
      System.exit(2);
    }
    if (publish && !(GradleEdit.isInstalled() && SimPyBank.isInstalled())) {
      System.err.println(
          "The published figures need Gradle on the path, and SimPy in the Python that "
              + SimPyBank.PYTHON
              + " names.");
      System.exit(2);
    }
    Results results = measure(wanted);
    String report = describeMachine() + "\n" + Tables.of(results);
    System.out.writeBytes((report + Tables.targets(results)).getBytes(StandardCharsets.UTF_8));
    Path folder = publish ? Path.of("docs") : Path.of("benchmarks", "target");
    Path chart = Files.writeString(folder.resolve("performance.svg"), Chart.of(results));
    System.err.println("\nThe chart is in " + chart);
    if (publish) {
      replaceFigures(Path.of("docs", "performance.md"), report);
      replaceFigures(Path.of("README.md"), Headline.of(results));
    }
  }

  /** Every trial checks its own result, so a short run shows that a contender works. */
  private static void check() {
    for (Workload workload : Workload.values()) {
      for (Contender contender : workload.contenders()) {
        if (contender.runsHere()) {
          Trial trial = contender.factory().apply(workload.size / 10);
          for (int i = 0; i < workload.method.roundsToCheck(); i++) {
            trial.prepare();
            trial.round();
          }
          trial.finish();
          System.err.println(workload.id() + ", " + contender.name() + ": works");
        }
      }
    }
  }

  private static Results measure(List<String> wanted) throws RunnerException {
    List<Figure> figures = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      if (wanted.contains(workload.id())) {
        figures.addAll(measure(workload));
      }
    }
    return new Results(figures);
  }

  /** The contenders take turns, so that a slow spell of the machine does not hit just one. */
  private static List<Figure> measure(Workload workload) throws RunnerException {
    List<Meter> meters =
        workload.contenders().stream()
            .filter(Contender::runsHere)
            .map(contender -> new Meter(workload, contender.name()))
            .toList();
    for (int jvm = 0; jvm < workload.method.effort.jvms(); jvm++) {
      for (Meter meter : meters) {
        meter.runOneJvm();
      }
    }
    List<Figure> figures = meters.stream().map(Meter::figure).toList();
    for (Figure figure : figures) {
      System.err.printf("%s, %s: %s%n", workload.id(), figure.contender(), figure.costAndRange());
    }
    return figures;
  }

  private static String describeMachine() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    String processor =
        (Files.isReadable(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).trim())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    return "Measured on %s cores of %s, with %s, JDK %s (%s) and Kotlin %s."
        .formatted(
            Runtime.getRuntime().availableProcessors(),
            processor,
            System.getProperty("os.name"),
            System.getProperty("java.version"),
            System.getProperty("java.vendor"),
            KotlinVersion.CURRENT);
  }

  private static void replaceFigures(Path file, String figures) throws IOException {
    String page = Files.readString(file);
    int begin = page.indexOf(BEGIN);
    int end = page.indexOf(END);
    if (begin < 0 || end < begin) {
      throw new IOException(file + " needs these two lines around its figures:\n" + BEGIN + END);
    }
    Files.writeString(
        file, page.substring(0, begin) + BEGIN + "\n" + figures + "\n" + page.substring(end));
  }
}
