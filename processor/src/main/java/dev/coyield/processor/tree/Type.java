package dev.coyield.processor.tree;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A type as generated source can spell it. */
public sealed interface Type {
  static Type of(ClassRef name, Type... arguments) {
    return new Declared(name, null, List.of(arguments));
  }

  /** The types written directly inside this one. */
  List<Type> parts();

  /** This type and all that are written inside it. */
  default Stream<Type> flatten() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(Type::flatten));
  }

  /** The nearest type that source can spell, if only in a cast. */
  default Type approximated() {
    return this instanceof Inferred inferred ? inferred.approximation() : this;
  }

  /** Zero, false or null, typed so that overload resolution cannot mistake it. */
  default Code defaultValue() {
    if (equals(KnownTypes.BOOLEAN)) {
      return Code.of("false");
    }
    return Code.of("(", this, this instanceof Primitive ? ") 0" : ") null");
  }

  /** A primitive type, or {@code void}. */
  record Primitive(String keyword) implements Type {
    @Override
    public List<Type> parts() {
      return List.of();
    }
  }

  /** A class or interface. {@code outer} is set only where the enclosing type has arguments. */
  record Declared(ClassRef name, @Nullable Type outer, List<Type> arguments) implements Type {
    /** A stand-in lies in another class than the real one, so the name decides what encloses it. */
    public Declared {
      if (outer instanceof Declared enclosing) {
        outer = new Declared(name.enclosing(), enclosing.outer(), enclosing.arguments());
      }
    }

    @Override
    public List<Type> parts() {
      return outer == null
          ? arguments
          : Stream.concat(Stream.of(outer), arguments.stream()).toList();
    }
  }

  /**
   * A class declared in the coroutine's body, or a member of one. No field can name it.
   *
   * @param outer the enclosing type, where that has arguments. The name then continues from it
   */
  record Local(LocalClass declaration, @Nullable Type outer, String name, List<Type> arguments)
      implements Type {
    @Override
    public List<Type> parts() {
      return Stream.concat(Stream.ofNullable(outer), arguments.stream()).toList();
    }
  }

  /** An array type. */
  record Array(Type component) implements Type {
    @Override
    public List<Type> parts() {
      return List.of(component);
    }
  }

  /** A use of a type parameter. */
  record Parameter(String name) implements Type {
    @Override
    public List<Type> parts() {
      return List.of();
    }
  }

  /** A wildcard with at most one bound. */
  record Wildcard(@Nullable Type upper, @Nullable Type lower) implements Type {
    @Override
    public List<Type> parts() {
      return Stream.concat(Stream.ofNullable(upper), Stream.ofNullable(lower)).toList();
    }
  }

  /** {@code A & B}, which only a cast can spell. */
  record Intersection(List<Type> parts) implements Type {}

  /** A type that only {@code var} can give, such as an anonymous class, with its best supertype. */
  record Inferred(Type approximation) implements Type {
    @Override
    public List<Type> parts() {
      return List.of(approximation);
    }
  }
}
