package dev.coyield;

public @interface Saveable {}
