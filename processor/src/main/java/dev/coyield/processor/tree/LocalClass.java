package dev.coyield.processor.tree;

/** Identifies a class that is declared in a coroutine's body, by where its declaration starts. */
public record LocalClass(int position) {}
