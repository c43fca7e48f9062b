package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a generator yields or hands over to is typed as an initialiser would be. */
final class GeneratorOperandsTest {
  @Coroutine
  static Stream<Byte> bytes(int choice) {
    Co.yield(1);
    Co.yield(
        switch (choice) {
          case 0 -> 2;
          default -> 3;
        });
    Co.yield('a' - 90);
    return Co.done();
  }

  @Coroutine
  static DoubleStream doubles(Integer boxed) {
    Co.yield(1);
    Co.yield(boxed);
    Co.yieldAll(IntStream.of(3));
    return DoubleStream.of(4);
  }

  @Coroutine
  static Stream<List<CharSequence>> lists() {
    Co.yield(new ArrayList<>());
    Co.yield(List.of("a"));
    return null;
  }

  @Coroutine
  static Iterable<? extends Number> handsOverToALambda() {
    Co.yield(1);
    return () -> List.<Number>of(2L).iterator();
  }

  @Coroutine
  static Generator<String> words() {
    Co.yield("word");
    return Co.done();
  }

  @Coroutine
  static Iterator<Object> bindingAfterALoop(Object value) {
    Co.yieldAll(words());
    do {
      Co.yield(1);
    } while (!(value instanceof Long found));
    Co.yield(found);
    return Co.done();
  }

  @Test
  void constantsAreNarrowed() {
    assertThat(bytes(0).toList()).containsExactly((byte) 1, (byte) 2, (byte) 7).inOrder();
  }

  @Test
  void primitivesAreWidened() {
    assertThat(doubles(2).toArray()).isEqualTo(new double[] {1, 2, 3, 4});
  }

  @Test
  void theElementTypeIsTheTarget() {
    assertThat(lists().toList()).containsExactly(List.of(), List.of("a")).inOrder();
  }

  @Test
  void theReturnTypeIsTheTargetOfAHandOver() {
    assertThat(handsOverToALambda()).containsExactly(1, 2L).inOrder();
  }

  @Test
  void checkingAnOperandLeavesFlowAnalysisAlone() {
    List<Object> all = new ArrayList<>();
    bindingAfterALoop(5L).forEachRemaining(all::add);
    assertThat(all).containsExactly("word", 1, 5L).inOrder();
  }
}
