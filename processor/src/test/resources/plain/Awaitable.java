package dev.coyield;

public interface Awaitable<T> {}
