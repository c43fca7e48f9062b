package dev.coyield.spi;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a machine comes from in the user's source. Nothing is parsed until it is needed. */
public final class Origin {
  private static final int UNKNOWN_LINE = -1;

  final String ownerName;
  final String methodName;
  final String fileName;
  private final String pointLines;
  private final String[] lineMap;

  // Threads that race to parse these get equal results.
  private volatile StackTraceElement @Nullable [] pointFrames;
  private volatile int @Nullable [] linePairs;

  /**
   * Describes one coroutine.
   *
   * @param ownerBinaryName the class that declares it
   * @param methodName its name
   * @param fileName the user's source file
   * @param pointLines the user's line of suspension point 1, 2, 3 and so on, as in {@code "14 18"}
   * @param lineMap only classes that 0.1.0 compiled have one. It is chunks of sorted pairs, as in
   *     {@code "31:12 35:14"}: the generated file's lines from 31 up to the next pair come from the
   *     user's line 12
   */
  public Origin(
      String ownerBinaryName,
      String methodName,
      String fileName,
      String pointLines,
      String... lineMap) {
    this.ownerName = ownerBinaryName;
    this.methodName = methodName;
    this.fileName = fileName;
    this.pointLines = pointLines;
    this.lineMap = lineMap;
  }

  /** The user's stack frame at a suspension point. */
  StackTraceElement frameAt(int point) {
    StackTraceElement[] frames = pointFrames;
    if (frames == null) {
      frames =
          Arrays.stream(numbers(UNKNOWN_LINE + " " + pointLines))
              .mapToObj(line -> new StackTraceElement(ownerName, methodName, fileName, line))
              .toArray(StackTraceElement[]::new);
      pointFrames = frames;
    }
    return frames[point < frames.length ? point : 0];
  }

  boolean hasLineMap() {
    return lineMap.length > 0;
  }

  /** The user's line from which a line of the generated file comes. */
  int userLine(int generatedLine) {
    int[] pairs = linePairs;
    if (pairs == null) {
      pairs = numbers(String.join(" ", lineMap));
      linePairs = pairs;
    }
    int line = UNKNOWN_LINE;
    for (int i = 0; i < pairs.length && pairs[i] <= generatedLine; i += 2) {
      line = pairs[i + 1];
    }
    return line;
  }

  private static int[] numbers(String text) {
    return Arrays.stream(text.split("[ :]"))
        .filter(word -> !word.isEmpty())
        .mapToInt(Integer::parseInt)
        .toArray();
  }
}
