package dev.coyield.spi.generator;

/** How a generator holds its elements. It can delegate directly only to one of its own kind. */
public enum ElementKind {
  OBJECT,
  INT,
  LONG,
  DOUBLE;

  /** Wraps any other source as a generator of this kind. */
  BaseGenerator<?> adapt(Source source) {
    return this == OBJECT
        ? new ObjectGenerator.Adapter(source)
        : new PrimitiveGenerator.Adapter(source, this);
  }
}
