package dev.coyield.snapshot;

/**
 * What an item stands for, and so what its head and its values are. The order is stored, so a new
 * tag goes last. {@code docs/save-format.md} has the table.
 */
enum Tag {
  // The state of an object. An image in memory has only these.

  /** Something with a form. A routine among these is on a saved fiber, or has ended. */
  FORMED,
  UNSTARTED_ROUTINE,

  /** What is in a channel or in permits. */
  CONTENTS,
  ENDED_JOB,

  /** Values of the engine's, which belong to a fiber or a scope. It has no object. */
  STATE,

  /** An open hold, effect or permit. */
  RESOURCE,

  /** An array, a text or a collection that the script made. */
  MADE,

  /** A signal that the script made. */
  SIGNAL,

  // An object that the head alone stands for.

  ID,
  CONSTANT,
  ENUM,
  DURATION,

  /** A new scope, job, signal, channel or resource, with nothing in it. */
  SHELL,

  /** The job of one of the snapshot's fibers. */
  JOB,

  /** One of the snapshot's scopes. */
  SCOPE,

  // An object that is made first, and then takes its values. So it may be part of a cycle.

  /** An array, a text or a collection that is listed for {@code byValue}. */
  COPY,
  EXCEPTION,

  // An object that is made of its values.

  LIST,
  SET,
  MAP,
  OPTIONAL,

  /** A value of the API, such as a wait for a time or a winner. */
  BUILT_IN,

  /** An object of the user's that is listed for {@code byValue}. */
  PARTS;

  boolean isState() {
    return compareTo(SIGNAL) <= 0;
  }

  boolean hasForm() {
    return this == FORMED || this == UNSTARTED_ROUTINE;
  }

  boolean isMadeOfValues() {
    return compareTo(LIST) >= 0;
  }
}
