package dev.coyield;

public final class Routine<T> implements Awaitable<T> {
  T result;
  java.util.concurrent.Callable<T> block;

  /** A coroutine has run by the time it is returned. A block runs when it is waited for. */
  public T run() {
    try {
      return block == null ? result : block.call();
    } catch (Exception e) {
      throw Routine.<RuntimeException>unchecked(e);
    }
  }

  @SuppressWarnings("unchecked")
  private static <X extends Exception> X unchecked(Exception e) throws X {
    throw (X) e;
  }
}
