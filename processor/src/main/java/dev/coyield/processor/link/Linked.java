package dev.coyield.processor.link;

import java.util.List;
import java.util.Map;

/**
 * What linking gives. Names are those of class files.
 *
 * @param classes every class. One that went in and is missing here has to be deleted. After an
 *     error there is none
 */
public record Linked(Map<String, byte[]> classes, List<Note> notes) {
  /** A warning or an error for the line of the coroutine or block that has this machine. */
  public record Note(String machine, String text, boolean isError) {
    Note(String machine, String text) {
      this(machine, text, false);
    }
  }
}
