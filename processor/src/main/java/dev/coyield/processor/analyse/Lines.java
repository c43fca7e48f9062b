package dev.coyield.processor.analyse;

import com.sun.source.tree.CompilationUnitTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The lines of a user's file. javac keeps no map of them under {@code -g:none}. */
public final class Lines {
  private final int[] lastCharacters;

  public Lines(CompilationUnitTree unit) {
    try {
      String text = unit.getSourceFile().getCharContent(true).toString();
      lastCharacters = IntStream.range(0, text.length()).filter(i -> endsLine(text, i)).toArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean endsLine(String text, int index) {
    char c = text.charAt(index);
    return c == '\n' || (c == '\r' && !text.startsWith("\n", index + 1));
  }

  /** The number of the line, from 1, that has the character at a position. */
  public int numberAt(long position) {
    int found = Arrays.binarySearch(lastCharacters, (int) position);
    return found < 0 ? -found : found + 1;
  }
}
