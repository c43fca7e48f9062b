package dev.coyield.processor.fuzz;

/**
 * What is done to one run: its input, and the suspensions (counted from 1, with 0 for none) at
 * which it is made to fail and is stopped.
 *
 * @param kills a job is killed, and not stopped
 */
record Plan(int input, int failAt, int failAgainAt, int stopAt, boolean kills) {
  static Plan undisturbed(int input) {
    return new Plan(input, 0, 0, 0, false);
  }

  /** The failure to deliver at a suspension, or null. */
  Exception failure(int suspension) {
    if (suspension != failAt && suspension != failAgainAt) {
      return null;
    }
    return (suspension + input) % 3 == 0
        ? new Props.Checked(-suspension)
        : new Props.Red(-suspension);
  }
}
