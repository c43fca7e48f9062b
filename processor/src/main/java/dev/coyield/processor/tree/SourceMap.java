package dev.coyield.processor.tree;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;

/**
 * How the generated source of one machine relates to the user's method. All lines count from 1.
 *
 * <p>A local of the machine, or of a lambda or class inside it, is one of three things: it is named
 * in {@code variables}, or in {@code machinery}, or it is the user's own under the user's name.
 *
 * @param firstLine the user's line with the method's name
 * @param lastLine the user's line with the method's closing brace
 * @param lines the user's line for each generated line that holds the user's code or stands for it.
 *     A line of pure machinery has no entry
 * @param pointLines the user's line of suspension point 1, 2 and so on
 * @param variables the fields that stand for a variable of the user's, and the locals that do so
 *     under another name. Any other field is machinery
 * @param machinery the names of locals that stand for nothing of the user's
 * @param landmarks where the points lie among the statements, as the runtime's {@code HotSwaps}
 *     reads it
 */
public record SourceMap(
    int firstLine,
    int lastLine,
    NavigableMap<Integer, Integer> lines,
    List<Integer> pointLines,
    List<Holder> variables,
    Set<String> machinery,
    String landmarks) {

  /** The user's name for the receiver, which the machine calls {@code self}. */
  public static final String THIS = "this";

  /** Where a holder keeps the value. */
  public enum Place {
    /** A field of the machine. */
    FIELD,
    /** An {@code Object} field that keeps a local's value between two steps. */
    SAVED,
    /** A local that is the variable itself. javac knows its scope. */
    LOCAL,
    /**
     * A local that repeats a variable, for a closure to capture or a pattern to bind. It stands for
     * the variable inside closures. In {@code resume} itself the original does.
     */
    COPY
  }

  /**
   * A field or local that stands for a variable of the user's. A field has one holder, even if
   * several variables of one name take turns in it. A copy may have its field's name.
   *
   * @param userName {@link #THIS} for {@code self} and its copies
   * @param ranges for a field, the generated lines in which the variable is in scope and has its
   *     value, in ascending order. A parameter has one range that holds every line, and a local
   *     none
   */
  public record Holder(String name, String userName, Place place, List<Range> ranges) {
    public boolean isSelf() {
      return userName.equals(THIS);
    }
  }

  /** Generated lines from {@code first} to {@code last}, both included. */
  public record Range(int first, int last) {}

  /** The map of a block whose lambda has no {@code this}, because only dead code would use it. */
  public SourceMap withoutThis() {
    Set<String> hidden = new TreeSet<>(machinery);
    variables.stream().filter(Holder::isSelf).forEach(holder -> hidden.add(holder.name()));
    List<Holder> others = variables.stream().filter(holder -> !holder.isSelf()).toList();
    return new SourceMap(firstLine, lastLine, lines, pointLines, others, hidden, landmarks);
  }
}
