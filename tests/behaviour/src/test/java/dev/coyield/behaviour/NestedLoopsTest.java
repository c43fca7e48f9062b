package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A generator with one yield in nested loops resumes by a way of its own, which is faster. */
final class NestedLoopsTest {
  @Coroutine
  private static IntStream pyramid(int size) {
    layers:
    for (int layer = 0; layer < size; layer++) {
      int row = layer % 3;
      while (row-- > 0) {
        if (layer == 4) {
          continue layers;
        }
        for (int column = row; column < layer - 1; column++) {
          Co.yield(100 * layer + 10 * row + column);
        }
      }
    }
    return Co.done();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 9})
  void givesWhatThePlainLoopsGive(int size) {
    List<Integer> expected = new ArrayList<>();
    for (int layer = 0; layer < size; layer++) {
      for (int row = layer % 3 - 1; row >= 0 && layer != 4; row--) {
        for (int column = row; column < layer - 1; column++) {
          expected.add(100 * layer + 10 * row + column);
        }
      }
    }
    assertThat(pyramid(size).boxed().toList()).isEqualTo(expected);
  }
}
