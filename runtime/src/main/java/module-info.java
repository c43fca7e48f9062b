/** Coroutines and generators for Java: the API, the scheduler and a scheduler for tests. */
module dev.coyield {
  requires static org.jspecify;

  exports dev.coyield;
  exports dev.coyield.spi;
  exports dev.coyield.test;
}
