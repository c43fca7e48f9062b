package dev.coyield.processor.fuzz;

/**
 * A program on which the coroutine did not behave as plain Java does. Findings with the same
 * symptom are likely to have the same cause.
 */
record Finding(Program program, String symptom, String details) {
  String summary() {
    return "seed " + program.seed() + ": " + symptom;
  }

  String report() {
    return "Seed %d on JDK %d: %s\n%s\n\n%s"
        .formatted(program.seed(), Runtime.version().feature(), symptom, details, program.source());
  }
}
