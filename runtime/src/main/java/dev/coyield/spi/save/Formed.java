package dev.coyield.spi.save;

/** An object that is no machine, but that a snapshot takes apart too. */
abstract class Formed {
  abstract SaveForm form() throws SaveProblem;
}
