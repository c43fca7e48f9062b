package dev.coyield.processor.save;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects the rows of a machine's table, and numbers the variables that they name. */
final class Table {
  private record Entry(String text, String field) {}

  private final TypeText types;
  private final List<String> variables = new ArrayList<>();
  private final List<Machine.Field> fields = new ArrayList<>();
  private final Map<Entry, Integer> numbers = new HashMap<>();
  private final List<Row> places = new ArrayList<>();

  Table(TypeText types) {
    this.types = types;
  }

  /** Returns the number of a variable of the machine. They all come before any lambda's. */
  int variable(String name, Type type, Machine.Field field) {
    String text = name + ": " + types.of(type);
    return numbers.computeIfAbsent(
        new Entry(text, field.name()),
        key -> {
          variables.add(text);
          fields.add(field);
          return fields.size() - 1;
        });
  }

  /** Returns a number for something that a lambda captures, of which only name and type count. */
  int captured(String name, Type type) {
    String text = name + ": " + types.of(type);
    if (!variables.contains(text)) {
      variables.add(text);
    }
    return variables.indexOf(text);
  }

  void add(Row place) {
    places.add(place);
  }

  List<Machine.Field> fields() {
    return fields;
  }

  List<String> rowsAfter(Row method) {
    List<String> rows = new ArrayList<>(List.of(method.toString()));
    variables.forEach(variable -> rows.add("variable; " + variable));
    places.forEach(place -> rows.add(place.toString()));
    return rows;
  }
}
