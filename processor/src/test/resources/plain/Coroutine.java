package dev.coyield;

public @interface Coroutine {}
