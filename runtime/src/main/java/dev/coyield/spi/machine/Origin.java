package dev.coyield.spi.machine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a machine comes from in the user's source. Nothing is parsed until it is needed. */
public final class Origin {
  /** That of the generator which a {@code yieldAll} puts around any other source. */
  public static final Origin YIELD_ALL = ofApi("Co", "yieldAll");

  static final int UNKNOWN_LINE = -1;

  final String ownerName;
  final String methodName;
  final String fileName;

  /** The default name of a job. */
  final String jobName;

  private final String pointLines;

  // Threads that race to parse this get equal results.
  private volatile StackTraceElement @Nullable [] places;

  /**
   * Describes one coroutine.
   *
   * @param ownerBinaryName the class that declares it
   * @param methodName its name
   * @param fileName the user's source file
   * @param pointLines the user's line of suspension point 1, 2, 3 and so on, as in {@code "14 18"}
   */
  public Origin(String ownerBinaryName, String methodName, String fileName, String pointLines) {
    this(ownerBinaryName, methodName, fileName, pointLines, methodName);
  }

  private Origin(
      String ownerBinaryName,
      String methodName,
      String fileName,
      String pointLines,
      String jobName) {
    this.jobName = jobName;
    this.ownerName = ownerBinaryName;
    this.methodName = methodName;
    this.fileName = fileName;
    this.pointLines = pointLines;
  }

  /** Returns the origin of a block, which shows in traces as the lambda that it was. */
  public Origin inLambda(String ownerBinaryName, String lambdaName) {
    return new Origin(ownerBinaryName, lambdaName, fileName, pointLines, jobName);
  }

  /** Returns the same place, with another default name for a job. */
  public Origin named(String name) {
    return new Origin(ownerName, methodName, fileName, pointLines, name);
  }

  /** Returns the origin of a routine that a method of the API makes. */
  public static Origin ofApi(String simpleName, String methodName) {
    return new Origin("dev.coyield." + simpleName, methodName, simpleName + ".java", "");
  }

  /** The user's method and line at a suspension point. */
  StackTraceElement placeAt(int point) {
    StackTraceElement[] known = places;
    if (known == null) {
      known =
          Arrays.stream(numbers(UNKNOWN_LINE + " " + pointLines))
              .mapToObj(line -> new StackTraceElement(ownerName, methodName, fileName, line))
              .toArray(StackTraceElement[]::new);
      places = known;
    }
    return known[point < known.length ? point : 0];
  }

  private static int[] numbers(String text) {
    return Arrays.stream(text.split(" "))
        .filter(word -> !word.isEmpty())
        .mapToInt(Integer::parseInt)
        .toArray();
  }
}
