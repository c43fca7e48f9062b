package dev.coyield.processor.fuzz;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Edits that leave a body's behaviour as it is. So a job that is saved in one version and accepted
 * by the other has to leave the same trace. Code that they add stands behind {@code t == null}, and
 * shows in the trace only if a job resumes there by mistake.
 */
enum Edit {
  /** Other line breaks, and comments. No save may be refused after it. */
  LAYOUT,
  /** New points, which shift the numbers of the old ones. */
  NEW_POINTS,
  /** Points with the very text of an old one. */
  TWINS,
  /** Loops, switches and try statements around points. */
  WRAPPING,
  /** Other text for some points and lambdas. */
  REWORDING,
  LABELS;

  private static final Pattern SUSPENDING_LINE =
      Pattern.compile("(?m)^ *(Co\\.(?:yield|yieldAll|await)\\(.*\\);)$");
  private static final List<String> WRAPPERS =
      List.of(
          "try { %1$s } finally { %2$s }",
          "try { %1$s } catch (java.util.EmptyStackException unseen%3$d) { %2$s }",
          "switch (1) { case 0: %2$s case 1: %1$s }",
          "for (int once%3$d : new int[1]) { %1$s }");

  String apply(String body, Kind kind, Dice dice) {
    return switch (this) {
      case LAYOUT ->
          sometimes(
              sometimes(body, ";\\n *", dice, text -> "; "),
              "(?<=t\\.log|t\\.see|Co\\.await|Co\\.yield)\\(",
              dice,
              text -> " /* ( */ ( // )\n");
      case NEW_POINTS -> statements(body, dice, statement -> newPoint(kind, dice) + statement);
      case TWINS -> statements(body, dice, statement -> never(statement) + statement);
      case WRAPPING ->
          statements(
              body,
              dice,
              statement ->
                  dice.pick(WRAPPERS).formatted(statement, newPoint(kind, dice), unique(dice)));
      case REWORDING ->
          sometimes(body, "(?<![\\w.])t(?=\\.see\\()", dice, text -> "(t == null ? t : t)");
      case LABELS -> statements(body, dice, statement -> "point" + unique(dice) + ": " + statement);
    };
  }

  private static String newPoint(Kind kind, Dice dice) {
    String operand =
        kind.waits() ? "dev.coyield.Wait.frames(%d)" : kind.value == Type.STRING ? "\"%d\"" : "%d";
    return never("Co.yield(" + operand.formatted(unique(dice)) + ");");
  }

  private static String never(String statement) {
    return "if (t == null) { " + statement + " t.log(\"resumed in new code\"); } ";
  }

  private static int unique(Dice dice) {
    return dice.between(100_000, 999_999_999);
  }

  private static String statements(String body, Dice dice, UnaryOperator<String> edit) {
    return SUSPENDING_LINE
        .matcher(body)
        .replaceAll(
            line ->
                Matcher.quoteReplacement(
                    dice.percent(50) && isBalanced(line.group(1))
                        ? edit.apply(line.group(1))
                        : line.group()));
  }

  private static boolean isBalanced(String line) {
    return line.replace("(", "").length() == line.replace(")", "").length();
  }

  private static String sometimes(
      String body, String pattern, Dice dice, UnaryOperator<String> edit) {
    return Pattern.compile(pattern)
        .matcher(body)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    dice.percent(40) ? edit.apply(found.group()) : found.group()));
  }
}
