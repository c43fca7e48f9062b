package dev.coyield;

public final class Routine<T> implements Awaitable<T> {
  T result;
}
