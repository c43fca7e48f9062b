package dev.coyield.processor.save;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** An immutable set of one method's variables. Sets that are combined stem from one empty set. */
final class VariableSet {
  private final List<Element> variables;
  private final Map<Element, Integer> numbers;
  private final BitSet members;

  private VariableSet(List<Element> variables, Map<Element, Integer> numbers, BitSet members) {
    this.variables = variables;
    this.numbers = numbers;
    this.members = members;
  }

  static VariableSet empty() {
    return new VariableSet(new ArrayList<>(), new HashMap<>(), new BitSet());
  }

  VariableSet with(@Nullable Element variable) {
    return variable == null ? this : changed(bits -> bits.set(numberOf(variable)));
  }

  VariableSet withAll(Collection<? extends Element> more) {
    return changed(bits -> more.forEach(variable -> bits.set(numberOf(variable))));
  }

  VariableSet without(@Nullable Element variable) {
    return variable == null ? this : changed(bits -> bits.clear(numberOf(variable)));
  }

  /** The union. */
  VariableSet and(VariableSet other) {
    return changed(bits -> bits.or(other.members));
  }

  /** The intersection. */
  VariableSet within(VariableSet other) {
    return changed(bits -> bits.and(other.members));
  }

  List<Element> elements() {
    return members.stream().mapToObj(variables::get).toList();
  }

  private int numberOf(Element variable) {
    return numbers.computeIfAbsent(
        variable,
        key -> {
          variables.add(key);
          return variables.size() - 1;
        });
  }

  private VariableSet changed(Consumer<BitSet> change) {
    BitSet copy = (BitSet) members.clone();
    change.accept(copy);
    return new VariableSet(variables, numbers, copy);
  }
}
