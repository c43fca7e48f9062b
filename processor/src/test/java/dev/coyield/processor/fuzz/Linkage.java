package dev.coyield.processor.fuzz;

import java.util.Locale;

/** The two ways to build a program. Each has to behave as plain Java does. */
enum Linkage {
  /** The step stays in the generated class. */
  UNMOVED,
  /** The linker moves the step into the owner, as it does by default. */
  MOVED;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
