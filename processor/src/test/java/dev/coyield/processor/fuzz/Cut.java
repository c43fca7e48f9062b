package dev.coyield.processor.fuzz;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces a part of a body with something shorter. No cut makes a loop endless. */
record Cut(int start, int end, String replacement) {
  private static final String LOOP_BOUND = "t.more()";
  private static final Pattern CALL =
      Pattern.compile("(?:Co\\.await|t\\.see|t\\.orNull|t\\.cut)\\(");
  private static final Pattern AWAITABLE = Pattern.compile("^t\\.(?:later|future|ready)");

  static List<Cut> largestFirst(String body) {
    List<Cut> cuts = new ArrayList<>();
    addStatements(body, cuts);
    addExpressions(body, cuts);
    return cuts.stream()
        .distinct()
        .filter(cut -> cut.saving() > 0)
        .sorted(Comparator.comparingInt(Cut::saving).reversed())
        .toList();
  }

  /** The cuts must not overlap. */
  static String apply(List<Cut> cuts, String body) {
    StringBuilder text = new StringBuilder(body);
    cuts.stream()
        .sorted(Comparator.comparingInt(Cut::start).reversed())
        .forEach(cut -> text.replace(cut.start, cut.end, cut.replacement));
    return text.toString();
  }

  boolean overlaps(Cut other) {
    return start < other.end && other.start < end;
  }

  private int saving() {
    return end - start - replacement.length();
  }

  /** Drops a statement, or keeps only one of its blocks. */
  private static void addStatements(String body, List<Cut> cuts) {
    for (int start = 0; start < body.length(); start = body.indexOf('\n', start) + 1) {
      if (body.startsWith("}", start) || body.startsWith("if (!" + LOOP_BOUND, start)) {
        continue;
      }
      List<String> blocks = new ArrayList<>(List.of(""));
      int end = start;
      for (; body.charAt(end) != '\n'; end++) {
        if (body.startsWith("{\n", end)) {
          int close = endOfBlock(body, end);
          blocks.add(body.substring(end + 2, close));
          end = close;
        }
      }
      for (String block : blocks) {
        cuts.add(new Cut(start, end + 1, block));
      }
    }
  }

  /** Counts only the braces that start or end a line, as those of the twin alone never do. */
  private static int endOfBlock(String body, int open) {
    int depth = 0;
    for (int i = open; ; i++) {
      if (body.startsWith("{\n", i)) {
        depth++;
      } else if (body.startsWith("\n}", i) && --depth == 0) {
        return i + 1;
      }
    }
  }

  /** Replaces what is in parentheses with a literal, or a call with its argument. */
  private static void addExpressions(String body, List<Cut> cuts) {
    for (int open = body.indexOf('('); open >= 0; open = body.indexOf('(', open + 1)) {
      int close = closingParenthesis(body, open);
      String inside = body.substring(open + 1, close);
      boolean isLoopHead = body.startsWith("while ", open - 6) || body.startsWith("for ", open - 4);
      if (inside.length() > 12 && !inside.contains(LOOP_BOUND) && !isLoopHead) {
        for (String literal : List.of("1", "true", "\"a\"")) {
          cuts.add(new Cut(open + 1, close, literal));
        }
      }
    }
    for (Matcher call = CALL.matcher(body); call.find(); ) {
      int close = closingParenthesis(body, call.end() - 1);
      String argument = AWAITABLE.matcher(body.substring(call.end(), close)).replaceFirst("");
      if (!body.startsWith("`", call.end())) {
        cuts.add(new Cut(call.start(), close + 1, argument));
      }
    }
  }

  private static int closingParenthesis(String body, int open) {
    int depth = 0;
    for (int i = open; ; i++) {
      if (body.charAt(i) == '(') {
        depth++;
      } else if (body.charAt(i) == ')' && --depth == 0) {
        return i;
      }
    }
  }
}
