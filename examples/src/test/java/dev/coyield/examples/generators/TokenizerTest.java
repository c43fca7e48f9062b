package dev.coyield.examples.generators;

import static dev.coyield.examples.generators.Tokenizer.Kind.NUMBER;
import static dev.coyield.examples.generators.Tokenizer.Kind.SYMBOL;
import static dev.coyield.examples.generators.Tokenizer.Kind.WORD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Generator;
import dev.coyield.examples.generators.Tokenizer.Token;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenizerTest {
  @TempDir Path directory;

  private final List<String> events = new ArrayList<>();

  @Test
  void splitsWordsNumbersAndSymbols() throws IOException {
    assertIterableEquals(
        List.of(
            new Token(WORD, "größe2", 1),
            new Token(SYMBOL, "=", 1),
            new Token(NUMBER, "12", 1),
            new Token(WORD, "px", 1),
            new Token(SYMBOL, "🙂", 3),
            new Token(SYMBOL, ";", 3)),
        Tokenizer.tokens(file("größe2 = 12px\n\n\t🙂;")).stream().toList());
  }

  @Test
  void opensLateAndClosesWhenTheConsumerStopsEarly() throws IOException {
    try (Generator<Token> tokens = watched(file("one\ntwo\nthree"))) {
      assertEquals(List.of(), events);
      assertEquals("one", tokens.next().text());
      assertEquals(List.of("open", "read"), events);
    }
    assertEquals(List.of("open", "read", "close"), events);
  }

  @Test
  void closesAfterTheLastToken() throws IOException {
    Generator<Token> tokens = watched(file("one"));
    assertEquals("one", tokens.next().text());
    assertFalse(tokens.hasNext());
    assertEquals(List.of("open", "read", "read", "close"), events);
  }

  @Test
  void closesWhenTheFileIsNotText() throws IOException {
    Generator<Token> tokens = watched(Files.write(file(""), new byte[] {(byte) 0xFF}));
    assertThrows(UncheckedIOException.class, tokens::hasNext);
    assertEquals(List.of("open", "read", "close"), events);
  }

  @Test
  void theProgramSortsTheFirstWords() throws IOException {
    assertIterableEquals(
        List.of("be", "not", "or", "to"), Words.firstWords(file("To be, or not to be: that"), 6));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("text"), text);
  }

  private Generator<Token> watched(Path file) {
    return Tokenizer.tokens(
        () -> {
          events.add("open");
          return new BufferedReader(Files.newBufferedReader(file)) {
            @Override
            public String readLine() throws IOException {
              events.add("read");
              return super.readLine();
            }

            @Override
            public void close() throws IOException {
              events.add("close");
              super.close();
            }
          };
        });
  }
}
