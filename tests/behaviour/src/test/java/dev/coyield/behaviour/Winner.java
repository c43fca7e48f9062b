package dev.coyield.behaviour;

/** A user's class with the name of a member of {@code Routine}. */
record Winner(String name) {}
