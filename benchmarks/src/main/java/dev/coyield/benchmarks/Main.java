package dev.coyield.benchmarks;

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
  static final List<Integer> SCALES = List.of(1, 10);

  private static final Path PAGE = Path.of("docs", "performance.md");
  private static final String BEGIN = "<!-- benchmarks/run writes from here -->\n";
  private static final String END = "<!-- to here -->\n";

  private Main() {}

  /**
   * Takes the names of the workloads to run, or {@code --publish} to run all and update the docs.
   */
  public static void main(String[] args) throws IOException, RunnerException {
    boolean publish = List.of(args).equals(List.of("--publish"));
    List<String> known = Arrays.stream(Workload.values()).map(Workload::id).toList();
    List<String> wanted = publish || args.length == 0 ? known : List.of(args);
    if (!known.containsAll(wanted)) {
      System.err.println("Usage: benchmarks/run [--publish | WORKLOAD...]");
      System.err.println("The workloads are: " + String.join(" ", known));
      System.exit(2);
    }
    Results results = measure(wanted);
    String report = describeMachine() + "\n\n" + Tables.of(results);
    System.out.writeBytes(report.getBytes(StandardCharsets.UTF_8));
    Path folder = publish ? Path.of("docs") : Path.of("benchmarks", "target");
    Path chart = Files.writeString(folder.resolve("performance.svg"), Chart.of(results));
    System.err.println("\nThe chart is in " + chart);
    if (publish) {
      replaceFigures(report);
    }
  }

  private static Results measure(List<String> wanted) throws RunnerException {
    List<Figure> figures = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      if (!wanted.contains(workload.id())) {
        continue;
      }
      for (int scale : SCALES) {
        for (Contender contender : workload.contenders()) {
          System.err.print(workload.id() + " x" + scale + ", " + contender.name() + ": ");
          if (contender.runsHere()) {
            Figure figure = new Meter(workload, contender.name(), scale).measure();
            System.err.println(Tables.number(figure.value()) + " " + workload.method.unit);
            figures.add(figure);
          } else {
            System.err.println("needs JDK " + contender.sinceJdk());
          }
        }
      }
    }
    return new Results(figures);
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

  private static void replaceFigures(String report) throws IOException {
    String page = Files.readString(PAGE);
    int begin = page.indexOf(BEGIN);
    int end = page.indexOf(END);
    if (begin < 0 || end < begin) {
      throw new IOException(PAGE + " needs these two lines around its figures:\n" + BEGIN + END);
    }
    Files.writeString(PAGE, page.substring(0, begin) + BEGIN + report + "\n" + page.substring(end));
  }
}
