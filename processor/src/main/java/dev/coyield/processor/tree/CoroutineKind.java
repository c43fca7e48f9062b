package dev.coyield.processor.tree;

import java.util.List;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** The return types that a coroutine may have, and the machine behind each. */
public enum CoroutineKind {
  ROUTINE("dev.coyield.Routine", "RoutineMachine", Suspension.YIELD, null, null),
  ITERATOR("java.util.Iterator", "GeneratorMachine", Suspension.EMIT, null, null),
  GENERATOR("dev.coyield.Generator", "GeneratorMachine", Suspension.EMIT, null, null),
  ITERABLE("java.lang.Iterable", "GeneratorMachine", Suspension.EMIT, null, null),
  STREAM("java.util.stream.Stream", "GeneratorMachine", Suspension.EMIT, null, "stream"),
  INT_ITERATOR(
      "java.util.PrimitiveIterator.OfInt",
      "IntGeneratorMachine",
      Suspension.EMIT_INT,
      TypeKind.INT,
      null),
  LONG_ITERATOR(
      "java.util.PrimitiveIterator.OfLong",
      "LongGeneratorMachine",
      Suspension.EMIT_LONG,
      TypeKind.LONG,
      null),
  DOUBLE_ITERATOR(
      "java.util.PrimitiveIterator.OfDouble",
      "DoubleGeneratorMachine",
      Suspension.EMIT_DOUBLE,
      TypeKind.DOUBLE,
      null),
  INT_STREAM(
      "java.util.stream.IntStream",
      "IntGeneratorMachine",
      Suspension.EMIT_INT,
      TypeKind.INT,
      "intStream"),
  LONG_STREAM(
      "java.util.stream.LongStream",
      "LongGeneratorMachine",
      Suspension.EMIT_LONG,
      TypeKind.LONG,
      "longStream"),
  DOUBLE_STREAM(
      "java.util.stream.DoubleStream",
      "DoubleGeneratorMachine",
      Suspension.EMIT_DOUBLE,
      TypeKind.DOUBLE,
      "doubleStream");

  private final String returnType;
  private final String machine;
  private final Suspension yielding;
  private final @Nullable TypeKind primitive;
  private final @Nullable String streamMethod;

  CoroutineKind(
      String returnType,
      String machine,
      Suspension yielding,
      @Nullable TypeKind primitive,
      @Nullable String streamMethod) {
    this.returnType = returnType;
    this.machine = machine;
    this.yielding = yielding;
    this.primitive = primitive;
    this.streamMethod = streamMethod;
  }

  /** The kind of a coroutine with this return type, or null if none may have it. */
  public static @Nullable CoroutineKind of(TypeMirror returnType) {
    if (returnType.getKind() == TypeKind.DECLARED) {
      Name name = ((TypeElement) ((DeclaredType) returnType).asElement()).getQualifiedName();
      for (CoroutineKind kind : values()) {
        if (name.contentEquals(kind.returnType)) {
          return kind;
        }
      }
    }
    return null;
  }

  /** The type of the result or the elements. Null stands for {@code Object}. */
  public @Nullable TypeMirror elementOf(TypeMirror returnType, Types types) {
    if (primitive != null) {
      return types.getPrimitiveType(primitive);
    }
    List<? extends TypeMirror> arguments = ((DeclaredType) returnType).getTypeArguments();
    if (arguments.isEmpty()) {
      return null;
    }
    TypeMirror argument = arguments.get(0);
    return argument.getKind() == TypeKind.WILDCARD
        ? ((WildcardType) argument).getExtendsBound()
        : argument;
  }

  public ClassRef machine() {
    return ClassRef.of("dev.coyield.spi", machine);
  }

  /** What {@code Co.yield} does in this kind of coroutine. */
  public Suspension yielding() {
    return yielding;
  }

  /** The machine's method that gives the declared stream, or null if there is none. */
  public @Nullable String streamMethod() {
    return streamMethod;
  }
}
