package dev.coyield.processor.tree;

import java.util.Set;

/**
 * What the user's compilation knows of the warnings that a generated source could draw. They go by
 * their names in {@code @SuppressWarnings}.
 */
public interface Lints {
  /** Those that the user's own code brings along, or that the user has suppressed in it. */
  Set<String> ofUsersCode();

  /** Those that come from naming a class, such as {@code deprecation}. */
  Set<String> ofNaming(ClassRef name);

  /** Whether a real class has type parameters, so that its bare name is a raw type. */
  boolean isGeneric(ClassRef name);
}
