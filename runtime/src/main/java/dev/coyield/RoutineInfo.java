package dev.coyield;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * One routine of a job, as {@link Scope#inspect} found it. One that was executing shows the point
 * at which it last resumed.
 *
 * @param method its class and method, as in {@code Npc.goTo}. A block has its default name
 * @param file its source file
 * @param line the line at which it waits, or -1 if it has not waited yet
 * @param variables {@code this}, and each argument and local that it will still read. A value is
 *     its {@code toString()}, cut to 80 characters on one line, or its class's name if that throws
 */
public record RoutineInfo(String method, String file, int line, Map<String, String> variables) {
  /** Copies the map, and keeps its order. */
  public RoutineInfo {
    variables = Collections.unmodifiableMap(new LinkedHashMap<>(variables));
  }

  /** Returns one line, as in {@code Npc.goTo(Npc.java:57) {this=the smith, place=forge}}. */
  @Override
  public String toString() {
    StringJoiner values = new StringJoiner(", ", " {", "}").setEmptyValue("");
    variables.forEach((name, value) -> values.add(name + "=" + value));
    return method + "(" + file + (line < 0 ? "" : ":" + line) + ")" + values;
  }
}
