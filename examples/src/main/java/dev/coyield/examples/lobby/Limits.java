package dev.coyield.examples.lobby;

/**
 * What a client may cost the server.
 *
 * @param loginSeconds the time to log in
 * @param farewellSeconds the time to take the last lines and hang up
 * @param shutdownSeconds the time that a shutdown gives all sessions to part and store their visits
 * @param lineBytes the longest line that a client may send, with its line break
 * @param unsentLines how many lines may queue up for a client that does not read
 */
record Limits(
    double loginSeconds,
    double farewellSeconds,
    double shutdownSeconds,
    int lineBytes,
    int unsentLines) {
  static final Limits DEFAULT = new Limits(30, 2, 5, 512, 2048);
}
