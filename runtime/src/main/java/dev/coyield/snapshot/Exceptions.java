package dev.coyield.snapshot;

import java.io.IOException;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Makes the exceptions that are plain values from their class and message. */
final class Exceptions {
  private static final String JAVA_LANG = "java.lang.";

  private Exceptions() {}

  /** Tells whether {@link #make} gives one of the same class and message. */
  static boolean isPlain(Throwable thrown, ClassNames names, ApiTypes types) {
    String name = names.nameOf(thrown.getClass());
    if (make(name, "", types) == null) {
      return false; // The methods of the user's own exceptions are never called.
    }
    Throwable copy = make(name, thrown.getMessage(), types);
    return copy != null && Objects.equals(copy.getMessage(), thrown.getMessage());
  }

  /** Returns null for any other class. The common ones need no reflection, which TeaVM lacks. */
  static @Nullable Throwable make(String name, @Nullable String message, ApiTypes types) {
    return switch (name) {
      case "java.io.IOException" -> new IOException(message);
      case "java.lang.ArithmeticException" -> new ArithmeticException(message);
      case "java.lang.ArrayIndexOutOfBoundsException" ->
          new ArrayIndexOutOfBoundsException(message);
      case "java.lang.ClassCastException" -> new ClassCastException(message);
      case "java.lang.IllegalArgumentException" -> new IllegalArgumentException(message);
      case "java.lang.IllegalStateException" -> new IllegalStateException(message);
      case "java.lang.IndexOutOfBoundsException" -> new IndexOutOfBoundsException(message);
      case "java.lang.NegativeArraySizeException" -> new NegativeArraySizeException(message);
      case "java.lang.NullPointerException" -> new NullPointerException(message);
      case "java.lang.NumberFormatException" -> new NumberFormatException(message);
      case "java.lang.RuntimeException" -> new RuntimeException(message);
      case "java.lang.StringIndexOutOfBoundsException" ->
          new StringIndexOutOfBoundsException(message);
      case "java.lang.UnsupportedOperationException" -> new UnsupportedOperationException(message);
      case "java.util.NoSuchElementException" -> new NoSuchElementException(message);
      case "java.util.concurrent.CancellationException" -> new CancellationException(message);
      default ->
          types.classes().containsKey(name)
              ? (Throwable) types.make(new ApiTypes.Parts(name, message))
              : ofJavaLang(name, message);
    };
  }

  private static @Nullable Throwable ofJavaLang(String name, @Nullable String message) {
    if (!name.startsWith(JAVA_LANG) || name.indexOf('.', JAVA_LANG.length()) >= 0) {
      return null;
    }
    try {
      Class<?> type = Class.forName(name, false, null);
      if (!RuntimeException.class.isAssignableFrom(type)) {
        return null;
      }
      return (Throwable) type.getConstructor(String.class).newInstance(message);
    } catch (ReflectiveOperationException | LinkageError absent) {
      return null;
    }
  }
}
