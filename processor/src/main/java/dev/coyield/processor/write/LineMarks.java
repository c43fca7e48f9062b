package dev.coyield.processor.write;

import dev.coyield.processor.tree.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Learns which generated line came from which of the user's. Only the finished text knows its line
 * numbers, so the writers leave marks in it, which this class takes out again.
 *
 * <p>A mark is a letter and a number between two U+FFFF, shown here as {@code |}. {@link Spelling}
 * escapes that character in the user's text. {@code M} starts a machine, and {@code L} gives the
 * index of a {@link Part.Line}. Say that {@code L0} stands for the user's line 12, and {@code L1}
 * for 13:
 *
 * <pre>
 * from JavaPoet                          the source                         the user's line
 * |M0|final class WalkMachine ...        30  final class WalkMachine ...
 *   at = 0;                              31    at = 0;
 *   |L0|return finish(|L1|steps + 1);    32    return finish(               12
 *                                        33        steps + 1);              13
 * </pre>
 *
 * <p>A class file has one number for each generated line, so code of two of the user's lines must
 * not share one. That is why the last line was broken at its second mark.
 */
final class LineMarks {
  static final char MARK = '\uffff';

  private static final String CONTINUATION = "    ";

  /** What may follow a mark without being code of that line. */
  private static final Pattern ONLY_CLOSES = Pattern.compile("[\\s)\\]};,{]*+(//.*)?");

  private final List<Part.Line> marks = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final List<Written> machines = new ArrayList<>();
  private int lineNumber = 1;

  /** What was found out about one machine. */
  static final class Written {
    final NavigableMap<Integer, Part.Line> lines = new TreeMap<>();
    int firstLine;

    /** Roughly how many names, numbers and operators its text has. */
    int tokens;
  }

  private Written current = new Written();

  /** Marks what follows on the current line as coming from this line of the user's file. */
  String userLine(Part.Line line) {
    marks.add(line);
    return mark('L', marks.size() - 1);
  }

  /** Marks the first line of the next machine. */
  String machineStart() {
    machines.add(new Written());
    return mark('M', machines.size() - 1);
  }

  private static String mark(char kind, int number) {
    return "" + MARK + kind + number + MARK;
  }

  /** Returns the text without its marks. Call it once. */
  String remove(String marked) {
    marked.lines().forEach(this::readLine);
    return text.toString();
  }

  /** The machines in the order of their marks' making, once the marks have been removed. */
  List<Written> machines() {
    return machines;
  }

  private void readLine(String marked) {
    // Text and marks take turns, starting with text.
    String[] pieces = marked.split(String.valueOf(MARK), -1);
    StringBuilder line = new StringBuilder(pieces[0]);
    Part.Line from = null;
    for (int i = 1; i < pieces.length; i += 2) {
      int number = Integer.parseInt(pieces[i].substring(1));
      String following = pieces[i + 1];
      if (pieces[i].charAt(0) == 'M') {
        current = machines.get(number);
        current.firstLine = lineNumber;
      } else {
        Part.Line mark = marks.get(number);
        if (from == null || (mark.number() != from.number() && line.toString().isBlank())) {
          from = mark;
        } else if (mark.number() != from.number()
            && mark.number() != Part.Line.NONE.number()
            && !ONLY_CLOSES.matcher(following).matches()) {
          endLine(line, from);
          String plain = marked.replaceAll(MARK + "\\w+" + MARK, "");
          line =
              new StringBuilder(plain.substring(0, plain.length() - plain.stripLeading().length()));
          line.append(CONTINUATION);
          following = following.stripLeading();
          from = mark;
        }
      }
      line.append(following);
    }
    endLine(line, from);
  }

  private void endLine(StringBuilder line, Part.@Nullable Line from) {
    if (from != null && from.number() != Part.Line.NONE.number()) {
      current.lines.put(lineNumber, from);
    }
    current.tokens += tokensIn(line);
    text.append(line.toString().stripTrailing()).append('\n');
    lineNumber++;
  }

  private static int tokensIn(CharSequence line) {
    int tokens = 0;
    boolean inWord = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean isWordPart = Character.isJavaIdentifierPart(c);
      if (isWordPart ? !inWord : " .;()".indexOf(c) < 0) {
        tokens++;
      }
      inWord = isWordPart;
    }
    return tokens;
  }
}
