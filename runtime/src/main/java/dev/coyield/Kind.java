package dev.coyield;

import dev.coyield.spi.machine.Origin;

/** The kinds of {@link BuiltIn}, each with the method that makes it. */
@SuppressWarnings("ImmutableEnumChecker") // An origin only caches.
enum Kind {
  ALL("Routine", "all"),
  RACE("Routine", "race"),
  SELECT("Routine", "select"),
  TIMEOUT("Routine", "timeout"),
  TWEEN("Routine", "tween"),
  OF("Routine", "of"),
  FROM("Routine", "from"),
  CLOSING("Routine", "closing"),
  CANCELLING("Routine", "cancelling"),
  AWAIT("Co", "await"),
  RESULT("Co", "result"),
  PLAIN_CODE("Co", "routine"),
  JOIN("Job", "join"),
  JOIN_SCOPE("Scope", "join"),
  ACQUIRE("Permits", "acquire"),
  RECEIVE("Channel", "receive"),
  NEXT_ITEM("Channel", "each"),
  SEND("Channel", "send");

  final Origin origin;

  /** It is stored in saves. */
  final String tag;

  Kind(String owner, String method) {
    origin = Origin.ofApi(owner, method);
    tag = owner + "." + method;
  }
}
