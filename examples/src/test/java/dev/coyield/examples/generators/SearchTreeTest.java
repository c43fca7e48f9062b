package dev.coyield.examples.generators;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SearchTreeTest {
  private final SearchTree<Integer> tree = new SearchTree<>();

  @Test
  void anEmptyTreeGivesNothing() {
    assertFalse(tree.iterator().hasNext());
  }

  @Test
  void iteratesAsATreeSetDoes() {
    TreeSet<Integer> expected = new TreeSet<>();
    for (int value : new Random(1).ints(2000, 0, 1000).toArray()) {
      tree.add(value);
      expected.add(value);
    }
    assertIterableEquals(expected, tree);
  }

  @Test
  void iteratorsAreIndependent() {
    List.of(2, 1, 3).forEach(tree::add);
    Iterator<Integer> first = tree.iterator();
    assertEquals(1, first.next());
    assertIterableEquals(List.of(1, 2, 3), tree);
    assertEquals(2, first.next());
  }

  @Test
  void walksATreeThatIsOneLongBranch() {
    int depth = 20_000;
    for (int value = depth - 1; value >= 0; value--) {
      tree.add(value);
    }
    assertIterableEquals(IntStream.range(0, depth).boxed().toList(), tree);
  }
}
