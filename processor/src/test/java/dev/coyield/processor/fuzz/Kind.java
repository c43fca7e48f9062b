package dev.coyield.processor.fuzz;

/** A coroutine's return type, with templates for what it hands over and how it returns. */
enum Kind {
  VOID_ROUTINE("Routine<Void>", null, "t.later((Void) null)"),
  INT_ROUTINE("Routine<Integer>", Type.INT, "t.later(%int)"),
  STRING_ROUTINE("Routine<String>", Type.STRING, "t.later($String)"),
  /** A plain method that returns {@code Co.routine(() -> ...)}. */
  BLOCK("Routine<Void>", null, null),
  VALUE_BLOCK("Routine<Integer>", Type.INT, null),
  ASYNC_GENERATOR("AsyncGenerator<Integer>", Type.INT, "Sources.pages(t, $Integer, $Integer)"),
  GENERATOR("Generator<Integer>", Type.INT, null),
  ITERATOR("Iterator<String>", Type.STRING, "t.items($String, $String)"),
  ITERABLE("Iterable<Integer>", Type.INT, "Arrays.asList(%int, %int)"),
  STREAM("Stream<String>", Type.STRING, "t.stream($String, $String)"),
  INT_STREAM("IntStream", Type.INT, "IntStream.of(%int, %int)"),
  LONG_ITERATOR("PrimitiveIterator.OfLong", Type.LONG, "LongStream.of(%int, %long).iterator()"),
  DOUBLE_STREAM("DoubleStream", Type.DOUBLE, "DoubleStream.of(%int, %double)");

  final String returnType;

  /** The result or element type; null for none. */
  final Type value;

  /** An expression of the return type; null if only a coroutine can make one. */
  final String handOver;

  Kind(String returnType, Type value, String handOver) {
    this.returnType = returnType;
    this.value = value;
    this.handOver = handOver;
  }

  boolean isRoutine() {
    return returnType.startsWith("Routine");
  }

  boolean isBlock() {
    return this == BLOCK || this == VALUE_BLOCK;
  }

  boolean waits() {
    return isRoutine() || this == ASYNC_GENERATOR;
  }

  /** Whether the return type gives its caller a way to stop the body. */
  boolean canStop() {
    return this != ITERATOR && this != ITERABLE && this != LONG_ITERATOR;
  }

  /** Converts an element as assignment to the element type does. */
  Object element(Object element) {
    return switch (this) {
      case INT_STREAM -> Integer.valueOf(((Number) element).intValue());
      case LONG_ITERATOR -> Long.valueOf(((Number) element).longValue());
      case DOUBLE_STREAM -> Double.valueOf(((Number) element).doubleValue());
      default -> element;
    };
  }
}
