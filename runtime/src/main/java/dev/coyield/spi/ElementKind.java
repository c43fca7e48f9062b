package dev.coyield.spi;

/** How a generator holds its elements. It can delegate directly only to one of its own kind. */
enum ElementKind {
  OBJECT,
  INT,
  LONG,
  DOUBLE;

  /** Wraps any other source as a generator of this kind. */
  BaseGenerator<?> adapt(Source source) {
    return this == OBJECT
        ? new GeneratorMachine.Adapter(source)
        : new PrimitiveGenerator.Adapter(source, this);
  }
}
