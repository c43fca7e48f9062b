package dev.coyield.processor.tree;

/** The kinds of suspension, each with the machine's method that makes it. */
public enum Suspension {
  /** A routine's {@code Co.yield}. */
  YIELD("suspend"),
  /** A routine's {@code Co.yield(Wait.seconds(...))}, whose operand is the number. */
  SLEEP("sleep"),
  /** A routine's {@code Co.yield(Wait.frames(...))}, whose operand is the number. */
  SKIP_FRAMES("skipFrames"),
  AWAIT("await"),
  /** The {@code return} of another routine or generator. */
  HAND_OVER("handOver"),
  EMIT("emit"),
  EMIT_INT("emitInt"),
  EMIT_LONG("emitLong"),
  EMIT_DOUBLE("emitDouble"),
  EMIT_ALL("emitAll");

  private final String method;

  Suspension(String method) {
    this.method = method;
  }

  public String method() {
    return method;
  }

  /** Whether it gives a generator's consumer one element. */
  public boolean emitsElement() {
    return this == EMIT || this == EMIT_INT || this == EMIT_LONG || this == EMIT_DOUBLE;
  }
}
