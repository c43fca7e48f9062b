package dev.coyield.examples.generators;

import dev.coyield.Generator;
import dev.coyield.examples.generators.Tokenizer.Kind;
import dev.coyield.examples.generators.Tokenizer.Token;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;

/** Prints a file's first words in alphabetical order, without reading the rest of the file. */
public final class Words {
  private static final int LIMIT = 20;

  private Words() {}

  /** Takes the file to read; the default is {@code LICENSE}. */
  public static void main(String[] args) {
    Path file = Path.of(args.length == 0 ? "LICENSE" : args[0]);
    try {
      System.out.println(String.join(" ", firstWords(file, LIMIT)));
    } catch (UncheckedIOException e) {
      System.err.println("Cannot read " + file + " as UTF-8 text: " + e.getCause());
      System.exit(1);
    }
  }

  static SearchTree<String> firstWords(Path file, int limit) {
    SearchTree<String> words = new SearchTree<>();
    try (Generator<Token> tokens = Tokenizer.tokens(file)) {
      tokens.stream()
          .filter(token -> token.kind() == Kind.WORD)
          .limit(limit)
          .forEach(token -> words.add(token.text().toLowerCase(Locale.ROOT)));
    }
    return words;
  }
}
