package dev.coyield.processor.link;

import java.util.List;
import java.util.Map;

/**
 * What linking gives. Names are those of class files.
 *
 * @param classes every class. One that went in and is missing here has to be deleted
 */
public record Linked(Map<String, byte[]> classes, List<Note> notes) {
  /** A warning for the line of the coroutine that has this machine. */
  public record Note(String machine, String text) {}
}
