package dev.coyield.processor.tree;

import java.util.List;

/** The declaration of a type parameter. */
public record TypeParameter(String name, List<Type> bounds) {}
