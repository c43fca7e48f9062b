package dev.coyield.processor.ecj;

import java.util.Locale;
import javax.tools.Diagnostic;

/** An error or a warning about the characters from {@code start} up to {@code end} of a line. */
record Finding(boolean isError, String message, int line, int start, int end) {
  static final String TAG = "[coyield] ";

  /** Takes one of javac's diagnostics, cut to the line that javac would print. */
  static Finding of(Diagnostic<?> diagnostic, String message, String text) {
    int position = (int) diagnostic.getPosition();
    int start = position;
    while (start > diagnostic.getStartPosition() && !isLineBreak(text.charAt(start - 1))) {
      start--;
    }
    while (start < position && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    int end = position;
    while (end < Math.min(diagnostic.getEndPosition(), text.length())
        && !isLineBreak(text.charAt(end))) {
      end++;
    }
    boolean isError = diagnostic.getKind() == Diagnostic.Kind.ERROR;
    return new Finding(isError, message, (int) diagnostic.getLineNumber(), start, end);
  }

  /** An error about a whole file, which stands at its first coroutine. */
  static Finding aboutFile(String message, String text) {
    String annotation = "@Coroutine";
    int start = Math.max(0, text.indexOf(annotation));
    int line = (int) (text.substring(0, start) + " ").lines().count();
    return new Finding(true, message, line, start, start + annotation.length());
  }

  static String messageOf(Diagnostic<?> diagnostic) {
    return diagnostic.getMessage(Locale.ROOT);
  }

  private static boolean isLineBreak(char c) {
    return c == '\n' || c == '\r';
  }
}
