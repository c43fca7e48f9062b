package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratorsTest extends Stage {
  private Generator<String> outermost;

  @Coroutine
  Generator<String> letters(String text, Runnable cleanUp) {
    try {
      for (String letter : text.split("", -1)) {
        if (!letter.isEmpty()) {
          Co.yield(letter);
        }
      }
    } finally {
      cleanUp.run();
    }
    return Co.done();
  }

  @Coroutine
  Generator<String> around(Supplier<Iterator<String>> inner) {
    try {
      Co.yieldAll(inner.get());
    } catch (Exception e) {
      log("caught " + describe(e));
    } finally {
      log("outer leaves");
    }
    Co.yield("end");
    return Co.done();
  }

  @Test
  void aSourceGoesOnWhereItStandsAndMayBeShared() {
    Generator<String> inner = around(() -> letters("abcd", () -> {}));
    assertThat(inner.next()).isEqualTo("a");
    assertThat(inner.hasNext()).isTrue();
    Generator<String> outer = around(() -> inner);
    assertThat(List.of(outer.next(), inner.next(), outer.next(), inner.next(), outer.next()))
        .containsExactly("b", "c", "d", "end", "end")
        .inOrder();
    assertThrows(NoSuchElementException.class, outer::next);
    expect("outer leaves", "outer leaves");
  }

  @Test
  void aSourcesFailureIsThrownAtTheYieldAll() {
    Iterator<String> foreign = Stream.of("a").filter(x -> raise("foreign")).iterator();
    assertThat(around(() -> letters("a", () -> raise("own"))).stream().toList())
        .containsExactly("a", "end");
    assertThat(around(() -> foreign).stream().toList()).containsExactly("end");
    expect("caught own", "outer leaves", "caught foreign", "outer leaves");
  }

  @Test
  void closeThrowsAFailedCleanUpThatNoCatchSees() {
    Generator<String> generator = around(() -> letters("ab", () -> raise("clean-up")));
    assertThat(generator.next()).isEqualTo("a");
    assertThat(assertThrows(IOException.class, generator::close))
        .hasMessageThat()
        .isEqualTo("clean-up");
    assertThat(generator.hasNext()).isFalse();
    expect("outer leaves");
  }

  @Test
  void aGeneratorCannotStepOrCloseItselfAtAnyDepth() {
    List<Supplier<Iterator<String>>> sources =
        List.of(
            () -> outermost,
            () -> letters("", outermost::close),
            () -> letters("", outermost::next));
    for (Supplier<Iterator<String>> source : sources) {
      outermost = around(source);
      assertThat(outermost.stream().toList()).containsExactly("end");
      expect("caught IllegalStateException", "outer leaves");
    }
  }

  @Coroutine
  static PrimitiveIterator.OfInt ints() {
    Co.yield(1);
    Co.yieldAll(List.of('a'));
    return IntStream.of(2).iterator();
  }

  @Coroutine
  LongStream longs() {
    Co.yieldAll(ints());
    return LongStream.of(1L << 40).onClose(() -> log("closed"));
  }

  @Coroutine
  DoubleStream doubles() {
    Co.yieldAll(longs());
    Co.yieldAll(List.of(0.5f));
    return Co.done();
  }

  @Test
  void primitiveSourcesAreWidenedAndClosed() {
    assertThat(doubles().toArray()).isEqualTo(new double[] {1, 97, 2, 0x1p40, 0.5});
    expect("closed");
  }

  @Coroutine
  static Iterable<Integer> chain(int depth, int elements) {
    if (depth > 0) {
      Co.yieldAll(chain(depth - 1, elements));
    } else {
      Co.yieldAll(Collections.nCopies(elements, 1));
    }
    return Co.done();
  }

  @Test
  void manyElementsPassThroughManyLevels() {
    int sum = 0;
    for (int element : chain(200_000, 1_000_000)) {
      sum += element;
    }
    assertThat(sum).isEqualTo(1_000_000);
  }

  @Coroutine
  @SuppressWarnings("InfiniteRecursion")
  static Generator<Integer> countFrom(int first) {
    Co.yield(first);
    return countFrom(first + 1);
  }

  @Test
  void handingOverIsATailCall() {
    Generator<Integer> numbers = countFrom(0);
    for (int i = 0; i < 1_100_000; i++) { // That is past the limit on nesting.
      numbers.next();
    }
    assertThat(numbers.next()).isEqualTo(1_100_000);
    numbers.close();
    assertThat(numbers.hasNext()).isFalse();
  }

  private final class Listing implements Iterable<String>, AutoCloseable {
    @Override
    public java.util.Iterator<String> iterator() {
      return java.util.List.of("a", "b").iterator();
    }

    @Override
    public void close() {
      listingsClosed++;
    }
  }

  private int listingsClosed;

  @Coroutine
  Generator<String> listed() {
    Co.yieldAll(new Listing());
    return Co.done();
  }

  @Test
  void yieldAllClosesAnyCloseableOnEveryWayOut() {
    assertThat(listed().stream().count()).isEqualTo(2);
    try (Generator<String> names = listed()) {
      assertThat(names.next()).isEqualTo("a");
    }
    assertThat(listingsClosed).isEqualTo(2);
  }
}
