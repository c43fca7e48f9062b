package dev.coyield.processor.move;

import dev.coyield.processor.bytecode.Rearrangement;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;

/**
 * Sorts the variables that a closure captures by name, with {@code this} first and only once. javac
 * orders them by their first use, so a small edit would change the closure's signature, and the JVM
 * would refuse the hot swap.
 */
final class CaptureOrder {
  private CaptureOrder() {}

  /**
   * Returns the new order of a method's parameters.
   *
   * @param first the index of the first captured one
   * @param names the user's names for the captured ones
   */
  static Rearrangement of(List<Type> parameters, int first, List<String> names) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, parameters.size()).boxed().toList());
    List<Integer> captured = order.subList(first, first + names.size());
    captured.sort(
        Comparator.comparing((Integer index) -> !names.get(index - first).equals(SourceMap.THIS))
            .thenComparing(index -> names.get(index - first)));
    int receivers = Collections.frequency(names, SourceMap.THIS);
    List<Integer> repeats = List.copyOf(captured.subList(Math.min(1, receivers), receivers));
    order.removeAll(repeats);
    return new Rearrangement(
        parameters,
        order.stream().map(parameters::get).toList(),
        IntStream.range(0, parameters.size())
            .mapToObj(index -> repeats.contains(index) ? first : order.indexOf(index))
            .toList());
  }
}
