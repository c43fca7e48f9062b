package dev.coyield.processor.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.SourceMap;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Makes a machine's {@link SourceMap} from the marks that were found in its text. */
final class SourceMaps {
  private SourceMaps() {}

  static SourceMap of(Machine machine, NavigableMap<Integer, Part.Line> marks) {
    Method method = machine.method();
    Names names = method.names();
    NavigableMap<Integer, Integer> lines = new TreeMap<>();
    marks.forEach((generated, mark) -> lines.put(generated, mark.number()));

    List<SourceMap.Holder> holders = new ArrayList<>();
    Set<String> machinery = new TreeSet<>();
    Map<String, List<SourceMap.Range>> rangesByField = rangesByField(machine, marks);
    Set<String> fieldNames = new HashSet<>();
    for (Machine.Field field : machine.fields()) {
      fieldNames.add(field.name());
      String userName =
          field.variables().isEmpty() ? null : names.userName(field.variables().get(0).name());
      if (userName != null) {
        List<SourceMap.Range> ranges = rangesByField.getOrDefault(field.name(), List.of());
        holders.add(new SourceMap.Holder(field.name(), userName, SourceMap.Place.FIELD, ranges));
      }
    }
    machine
        .fieldOf()
        .forEach(
            (variable, field) -> {
              String userName = names.userName(variable.name());
              if (field.variables().isEmpty() && userName != null) {
                holders.add(
                    new SourceMap.Holder(field.name(), userName, SourceMap.Place.SAVED, List.of()));
              }
            });
    for (Variable parameter : machine.captured()) {
      String userName = names.userName(parameter.name());
      if (userName != null) {
        holders.add(
            new SourceMap.Holder(parameter.name(), userName, SourceMap.Place.COPY, List.of()));
      }
    }
    for (String name : new TreeSet<>(names.generated())) {
      String userName = names.userName(name);
      if (userName == null) {
        machinery.add(name);
      } else if (!fieldNames.contains(name)) {
        SourceMap.Place place = names.isCopy(name) ? SourceMap.Place.COPY : SourceMap.Place.LOCAL;
        holders.add(new SourceMap.Holder(name, userName, place, List.of()));
      }
    }
    List<Integer> pointLines = machine.points().stream().map(Machine.Point::line).toList();
    return new SourceMap(
        method.line(),
        method.lastLine(),
        lines,
        pointLines,
        holders,
        machinery,
        landmarks(machine));
  }

  private static String landmarks(Machine machine) {
    StringBuilder statements = new StringBuilder();
    NavigableMap<Integer, Integer> lengths = new TreeMap<>(Map.of(Integer.MIN_VALUE, 0));
    machine
        .method()
        .landmarks()
        .forEach((position, mark) -> lengths.put(position, statements.append(mark).length()));
    return machine.points().stream()
            .map(point -> requireNonNull(lengths.lowerEntry(point.site())).getValue().toString())
            .collect(joining(" "))
        + ";"
        + statements;
  }

  /** A range runs on over lines of machinery, from one line that shows a variable to the next. */
  private static Map<String, List<SourceMap.Range>> rangesByField(
      Machine machine, NavigableMap<Integer, Part.Line> marks) {
    Map<String, List<SourceMap.Range>> byField = new HashMap<>();
    for (Variable parameter : machine.method().parameters()) {
      byField.put(parameter.name(), List.of(new SourceMap.Range(1, Integer.MAX_VALUE)));
    }
    int previous = 0;
    for (Map.Entry<Integer, Part.Line> mark : marks.entrySet()) {
      for (Variable variable : mark.getValue().visible()) {
        Machine.Field field = machine.fieldOf().get(variable);
        if (field != null) {
          List<SourceMap.Range> ranges =
              byField.computeIfAbsent(field.name(), name -> new ArrayList<>());
          boolean goesOn = !ranges.isEmpty() && ranges.get(ranges.size() - 1).last() >= previous;
          int first = goesOn ? ranges.remove(ranges.size() - 1).first() : mark.getKey();
          ranges.add(new SourceMap.Range(first, mark.getKey()));
        }
      }
      previous = mark.getKey();
    }
    return byField;
  }
}
