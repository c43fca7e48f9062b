package dev.coyield.processor.write;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Learns which generated line came from which of the user's. Only the finished text knows its line
 * numbers, so the writers leave marks in it, which this class takes out again.
 */
final class LineMarks {
  static final char MARK = '\uffff';

  private static final Pattern ANY = Pattern.compile(MARK + "([LMT])(\\d+)" + MARK);
  private static final Pattern TOKEN = Pattern.compile("\\w+|[^\\s.;()]");
  private static final int ENTRIES_PER_LINE = 10;

  /** Keeps each string constant well below the class file's limit. */
  private static final int LINES_PER_CONSTANT = 200;

  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, List<String>> tables = new HashMap<>();
  private List<String> table = new ArrayList<>();
  private final NavigableMap<Integer, Integer> machineLines = new TreeMap<>();
  private int line = 1;
  private int lastUserLine;
  private int machineSize;
  private int largestMachine;

  /** Marks the current line as coming from this line of the user's file. */
  static String userLine(int number) {
    return mark('L', number);
  }

  /** Marks the first line of a machine. */
  static String machineStart(int index) {
    return mark('M', index);
  }

  /** Marks where a machine's table goes, as the last arguments of a call. */
  static String table(int index) {
    return mark('T', index);
  }

  private static String mark(char kind, int number) {
    return "" + MARK + kind + number + MARK;
  }

  LineMarks(String marked) {
    marked.lines().forEach(this::readLine);
  }

  String text() {
    return text.toString();
  }

  NavigableMap<Integer, Integer> machineLines() {
    return machineLines;
  }

  int largestMachine() {
    return largestMachine;
  }

  private void readLine(String marked) {
    StringBuilder plain = new StringBuilder();
    Matcher mark = ANY.matcher(marked);
    boolean placed = false;
    while (mark.find()) {
      mark.appendReplacement(plain, "");
      int number = Integer.parseInt(mark.group(2));
      switch (mark.group(1)) {
        case "M" -> {
          table = new ArrayList<>();
          tables.put(number, table);
          machineLines.put(line, number);
          lastUserLine = 0;
          machineSize = 0;
        }
        case "T" -> {
          machineSize = 0;
          String indent = " ".repeat(marked.length() - marked.stripLeading().length());
          plain.append(literal(requireNonNull(tables.get(number)), indent));
        }
        default -> {
          if (!placed && number != lastUserLine) {
            table.add(line + ":" + number);
            lastUserLine = number;
          }
          placed = true;
        }
      }
    }
    String finished = mark.appendTail(plain).toString().stripTrailing();
    text.append(finished).append('\n');
    line++;
    machineSize += (int) TOKEN.matcher(finished).results().count();
    largestMachine = Math.max(largestMachine, machineSize);
  }

  /** The entries as string literals, a few to a line. */
  static String literal(List<String> entries, String indent) {
    StringBuilder literal = new StringBuilder("\"");
    for (int i = 0; i < entries.size(); i++) {
      if (i > 0
          && i % (ENTRIES_PER_LINE * LINES_PER_CONSTANT) == 0
          && entries.get(i).contains(":")) {
        literal.append("\",\n").append(indent).append('"');
      } else if (i > 0 && i % ENTRIES_PER_LINE == 0) {
        literal.append(" \"\n").append(indent).append("    + \"");
      } else if (i > 0) {
        literal.append(' ');
      }
      literal.append(entries.get(i));
    }
    return literal.append('"').toString();
  }
}
