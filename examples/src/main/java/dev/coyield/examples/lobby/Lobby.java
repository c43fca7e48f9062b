package dev.coyield.examples.lobby;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The players who have logged in. Only routines touch it, so it needs no lock. */
final class Lobby {
  private final Map<Session, String> players = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();

  /** False if the name is taken. */
  boolean join(Session session, String name) {
    boolean free = names.add(name);
    if (free) {
      players.put(session, name);
    }
    return free;
  }

  void leave(Session session) {
    names.remove(players.remove(session));
  }

  int size() {
    return players.size();
  }

  /** Call it from a routine: a player whom it dismisses then leaves only after the loop. */
  void broadcast(String line) {
    players.keySet().forEach(session -> session.announce(line));
  }
}
