package dev.coyield.processor.tree;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The types that generated code needs of its own accord. */
public final class KnownTypes {
  public static final Type BOOLEAN = new Type.Primitive("boolean");
  public static final Type INT = new Type.Primitive("int");
  public static final Type OBJECT = Type.of(ClassRef.of("java.lang", "Object"));
  public static final Type THROWABLE = Type.of(ClassRef.of("java.lang", "Throwable"));
  public static final Type ASSERTION_ERROR = Type.of(ClassRef.of("java.lang", "AssertionError"));
  public static final Type OBJECTS = Type.of(ClassRef.of("java.util", "Objects"));
  public static final Type STEPS = Type.of(ClassRef.of("dev.coyield.spi", "Steps"));
  public static final Type COPIES = Type.of(ClassRef.of("dev.coyield.spi.save", "Copies"));
  public static final Type ENDING = Type.of(ClassRef.of("dev.coyield.spi", "Ending"));
  public static final Type LOOPS = Type.of(ClassRef.of("dev.coyield.spi", "Loops"));
  public static final Type AUTO_CLOSEABLE = Type.of(ClassRef.of("java.lang", "AutoCloseable"));
  public static final Type BOXED_BOOLEAN = Type.of(ClassRef.of("java.lang", "Boolean"));
  public static final ClassRef CURSOR = ClassRef.of("dev.coyield.spi.generator", "Cursor");

  /**
   * The classes whose names start expressions, where a variable of that name would obscure them.
   */
  public static final Set<ClassRef> QUALIFIERS =
      Stream.of(OBJECTS, STEPS, COPIES, ENDING, LOOPS)
          .map(type -> ((Type.Declared) type).name())
          .collect(Collectors.toUnmodifiableSet());

  private KnownTypes() {}
}
