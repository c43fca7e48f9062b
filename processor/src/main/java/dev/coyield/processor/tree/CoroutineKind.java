package dev.coyield.processor.tree;

import static java.util.Objects.requireNonNull;

import java.util.List;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of coroutine, and the hooks in which they differ. Other code asks a hook, and never
 * compares a kind with a constant, so a new kind is a new row here.
 */
public enum CoroutineKind {
  ROUTINE("dev.coyield.Routine", Family.ROUTINE, Elements.NONE),
  /** A lambda that gives no value. It is lifted to a coroutine that returns a routine. */
  BLOCK(null, Family.BLOCK, Elements.NONE),
  /** A lambda that gives a value. */
  VALUE_BLOCK(null, Family.BLOCK, Elements.NONE) {
    @Override
    public boolean returnsItsExpression() {
      return true;
    }
  },
  ASYNC_GENERATOR("dev.coyield.AsyncGenerator", Family.ASYNC_GENERATOR, Elements.OBJECTS),
  ITERATOR("java.util.Iterator", Family.GENERATOR, Elements.OBJECTS),
  GENERATOR("dev.coyield.Generator", Family.GENERATOR, Elements.OBJECTS),
  ITERABLE("java.lang.Iterable", Family.GENERATOR, Elements.OBJECTS) {
    @Override
    public Code asDeclared(Code machine, boolean isSaveable) {
      return isSaveable
          ? Code.of(KnownTypes.COPIES, ".restarting(", machine, ")")
          : Code.of(KnownTypes.LOOPS, ".restarting(() -> ", machine, ")");
    }
  },
  INT_ITERATOR("java.util.PrimitiveIterator.OfInt", Family.GENERATOR, Elements.INTS),
  LONG_ITERATOR("java.util.PrimitiveIterator.OfLong", Family.GENERATOR, Elements.LONGS),
  DOUBLE_ITERATOR("java.util.PrimitiveIterator.OfDouble", Family.GENERATOR, Elements.DOUBLES),
  STREAM("java.util.stream.Stream", Family.STREAM, Elements.OBJECTS),
  INT_STREAM("java.util.stream.IntStream", Family.STREAM, Elements.INTS),
  LONG_STREAM("java.util.stream.LongStream", Family.STREAM, Elements.LONGS),
  DOUBLE_STREAM("java.util.stream.DoubleStream", Family.STREAM, Elements.DOUBLES);

  /** What kinds share that differ only in their return type. */
  private enum Family {
    ROUTINE("RoutineMachine", "routine", true, null),
    BLOCK("RoutineMachine", "routine", true, null),
    ASYNC_GENERATOR("AsyncGeneratorMachine", "async generator", true, "emit"),
    GENERATOR("GeneratorMachine", "generator", false, "yield"),
    STREAM("GeneratorMachine", "generator", false, "yield");

    final String machine;
    final String noun;
    final boolean waits;
    final @Nullable String elementMarker;

    Family(String machine, String noun, boolean waits, @Nullable String elementMarker) {
      this.machine = machine;
      this.noun = noun;
      this.waits = waits;
      this.elementMarker = elementMarker;
    }
  }

  /** How elements are handed over. Primitive ones have machines and methods of their own. */
  private enum Elements {
    NONE("", null, null, null),
    OBJECTS("", null, Suspension.EMIT, "stream"),
    INTS("Int", TypeKind.INT, Suspension.EMIT_INT, "intStream"),
    LONGS("Long", TypeKind.LONG, Suspension.EMIT_LONG, "longStream"),
    DOUBLES("Double", TypeKind.DOUBLE, Suspension.EMIT_DOUBLE, "doubleStream");

    final String prefix;
    final @Nullable TypeKind primitive;
    final @Nullable Suspension emitting;
    final @Nullable String streamMethod;

    Elements(
        String prefix,
        @Nullable TypeKind primitive,
        @Nullable Suspension emitting,
        @Nullable String streamMethod) {
      this.prefix = prefix;
      this.primitive = primitive;
      this.emitting = emitting;
      this.streamMethod = streamMethod;
    }
  }

  private final @Nullable String returnType;
  private final Family family;
  private final Elements elements;

  CoroutineKind(@Nullable String returnType, Family family, Elements elements) {
    this.returnType = returnType;
    this.family = family;
    this.elements = elements;
  }

  /** The kind of a method with this return type, or null if none may have it. */
  public static @Nullable CoroutineKind of(TypeMirror returnType) {
    if (returnType.getKind() == TypeKind.DECLARED) {
      Name name = ((TypeElement) ((DeclaredType) returnType).asElement()).getQualifiedName();
      for (CoroutineKind kind : values()) {
        if (kind.returnType != null && name.contentEquals(kind.returnType)) {
          return kind;
        }
      }
    }
    return null;
  }

  /** The type of the result or the elements. Null stands for {@code Object}. */
  public @Nullable TypeMirror elementOf(TypeMirror returnType, Types types) {
    if (elements.primitive != null) {
      return types.getPrimitiveType(elements.primitive);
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

  /** The superclass of the machine. */
  public ClassRef machine() {
    return ClassRef.of("dev.coyield.spi", elements.prefix + family.machine);
  }

  /** What messages and saved games call it. */
  public String noun() {
    return family.noun;
  }

  /** Whether a scheduler runs it, so that {@code Co.yield} and {@code Co.await} wait. */
  public boolean waits() {
    return family.waits;
  }

  /** Whether it ends with a result. Any other kind gives elements. */
  public boolean hasResult() {
    return elements == Elements.NONE;
  }

  /** Whether it returns as a lambda does: with no marker, no hand-over, or not at all. */
  public boolean returnsPlainly() {
    return family == Family.BLOCK;
  }

  /** Whether a body that is one expression gives the result. Otherwise it is a statement. */
  public boolean returnsItsExpression() {
    return false;
  }

  /** The method of {@code Co} that hands an element over, or null if there are no elements. */
  public @Nullable String elementMarker() {
    return family.elementMarker;
  }

  /** The suspension that hands an element over. Only a kind without a result has one. */
  public Suspension emitting() {
    return requireNonNull(elements.emitting);
  }

  /** The suspension that a {@code return} of another coroutine makes. */
  public Suspension handingOver() {
    return family == Family.ASYNC_GENERATOR ? Suspension.HAND_OVER_ELEMENTS : Suspension.HAND_OVER;
  }

  /** The machine's method that gives the declared stream, or null if there is none. */
  public @Nullable String streamMethod() {
    return family == Family.STREAM ? elements.streamMethod : null;
  }

  /** Makes a value of the declared return type from the code that creates a machine. */
  public Code asDeclared(Code machine, boolean isSaveable) {
    String stream = streamMethod();
    return stream == null ? machine : Code.of(machine, ".", stream, "()");
  }
}
