package dev.coyield.processor.tree;

/** The types that generated code needs of its own accord. */
public final class KnownTypes {
  public static final Type BOOLEAN = new Type.Primitive("boolean");
  public static final Type INT = new Type.Primitive("int");
  public static final Type OBJECT = Type.of(ClassRef.of("java.lang", "Object"));
  public static final Type THROWABLE = Type.of(ClassRef.of("java.lang", "Throwable"));
  public static final Type ASSERTION_ERROR = Type.of(ClassRef.of("java.lang", "AssertionError"));
  public static final Type OBJECTS = Type.of(ClassRef.of("java.util", "Objects"));

  private KnownTypes() {}
}
