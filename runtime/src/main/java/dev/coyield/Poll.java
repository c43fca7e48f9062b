package dev.coyield;

/** One yield of a polled {@link Wait}. */
interface Poll {
  boolean keepWaiting();

  Phase phase();
}
