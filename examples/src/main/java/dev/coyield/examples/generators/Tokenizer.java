package dev.coyield.examples.generators;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Splits text into words, numbers and symbols, reading no further than its consumer asks. */
public final class Tokenizer {
  /** What a token is made of. */
  public enum Kind {
    WORD,
    NUMBER,
    SYMBOL
  }

  /** A piece of the text, and the line that it is on, counted from 1. */
  public record Token(Kind kind, String text, int line) {}

  interface Source {
    BufferedReader open() throws IOException;
  }

  private Tokenizer() {}

  /**
   * The tokens of a UTF-8 file. The file opens when the first token is asked for. It closes after
   * the last, on a failure, or when the generator is closed: use try-with-resources.
   */
  public static Generator<Token> tokens(Path file) {
    return tokens(() -> Files.newBufferedReader(file));
  }

  @Coroutine
  static Generator<Token> tokens(Source source) {
    try (BufferedReader reader = source.open()) {
      int number = 1;
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        int start = 0;
        while (start < line.length()) {
          int first = line.codePointAt(start);
          Kind kind = kindOf(first);
          int end = start + Character.charCount(first);
          while (end < line.length() && continues(kind, line.codePointAt(end))) {
            end = line.offsetByCodePoints(end, 1);
          }
          if (!Character.isWhitespace(first)) {
            Co.yield(new Token(kind, line.substring(start, end), number));
          }
          start = end;
        }
        number++;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Co.done();
  }

  private static Kind kindOf(int codePoint) {
    if (Character.isLetter(codePoint)) {
      return Kind.WORD;
    }
    return Character.isDigit(codePoint) ? Kind.NUMBER : Kind.SYMBOL;
  }

  private static boolean continues(Kind kind, int codePoint) {
    return switch (kind) {
      case WORD -> Character.isLetterOrDigit(codePoint);
      case NUMBER -> Character.isDigit(codePoint);
      case SYMBOL -> false;
    };
  }
}
