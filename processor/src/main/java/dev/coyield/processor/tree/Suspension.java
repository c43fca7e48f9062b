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
  /** A {@code Co.await} whose result goes straight into a resource of a {@code try}. */
  AWAIT_RESOURCE("await"),
  /** The wait at the head of a loop over {@code Co.each}. */
  NEXT_ELEMENT("await"),
  /** The wait for the clean-up of the generator that such a loop has left. */
  CLOSE_LOOP("await"),
  /** The {@code return} of another routine or generator. */
  HAND_OVER("handOver"),
  /** The same in an async generator, outside any {@code try}. */
  HAND_OVER_ELEMENTS("handOverElements"),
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
