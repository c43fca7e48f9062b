package dev.coyield.processor.save;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects the rows of a machine's table, and numbers the variables that they name. */
final class Table {
  private final TypeText types;
  private final List<Machine.Field> fields;
  private final Map<String, Integer> variables = new LinkedHashMap<>();
  private final Map<String, Integer> firstWithText = new HashMap<>();
  private final List<Row> places = new ArrayList<>();

  /** The fields are numbered by their names, so that no hot swap changes a number. */
  Table(TypeText types, List<Machine.Field> fields) {
    this.types = types;
    this.fields = fields.stream().sorted(Comparator.comparing(Machine.Field::name)).toList();
  }

  /** Returns the number of a variable of the machine. */
  int variable(String name, Type type, Machine.Field field) {
    return numberOf("variable; field " + fields.indexOf(field), name + ": " + types.of(type));
  }

  /** Returns a number for something that a lambda captures, of which only name and type count. */
  int captured(String name, Type type) {
    String text = name + ": " + types.of(type);
    Integer known = firstWithText.get(text);
    return known != null ? known : numberOf("variable", text);
  }

  private int numberOf(String head, String text) {
    int number = variables.computeIfAbsent(head + "; is " + text, key -> variables.size());
    firstWithText.putIfAbsent(text, number);
    return number;
  }

  void add(Row place) {
    places.add(place);
  }

  List<Machine.Field> fields() {
    return fields;
  }

  List<String> rowsAfter(Row method) {
    List<String> rows = new ArrayList<>(List.of(method.toString()));
    rows.addAll(variables.keySet());
    places.forEach(place -> rows.add(place.toString()));
    return rows;
  }
}
