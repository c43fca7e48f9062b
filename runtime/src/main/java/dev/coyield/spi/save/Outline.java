package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a saved game knows of a whole method: its name, its variables and its statements. Its text
 * is part of the stored format.
 *
 * <pre>
 * method; class game.Quests; signature hunt(int); kind routine; gives java.lang.Void
 * source; catalogue game.Quests_Coroutines; file Quests.java
 * variable; name wolves; declared 41d7; scope 0 2; type int
 * statement; text 0b3e/wolves; shape 90c2/wolves
 * statement; text 77ab; shape 77ab; in 0; arm body
 * check 5f3a19c0
 * </pre>
 *
 * <p>That of a block begins with the outline of the code around it, and a row for its place there.
 */
final class Outline {
  final Row method;
  final Row source;
  final List<Variable> variables = new ArrayList<>();
  final List<Row> statements = new ArrayList<>();

  /** Where it stands in the code around it, if it is a block. */
  final @Nullable SavedPlace site;

  /** Only the outline of a save, which one loader has read, is compared. */
  private final Map<Outline, Comparison> comparisons = new HashMap<>();

  // Threads that race to build this get equal results.
  private @Nullable String text;

  Outline(Row method, Row source, @Nullable SavedPlace site) {
    this.method = method;
    this.source = source;
    this.site = site;
  }

  /** Reads what {@link #text} wrote. */
  static Outline parse(String text) throws SaveProblem {
    List<String> lines = Row.unsealed(text);
    try {
      Outline outline = new Outline(new Row(lines.get(0)), new Row(lines.get(1)), null);
      for (int i = 2; i < lines.size(); i++) {
        Row row = new Row(lines.get(i));
        if (row.kind.equals(SavedPlace.BLOCK)) {
          outline =
              new Outline(new Row(lines.get(++i)), outline.source, new SavedPlace(outline, row));
        } else if (!outline.add(row)) {
          throw Row.altered();
        }
      }
      outline.text = text;
      return outline;
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw Row.altered();
    }
  }

  /** Adds a variable or a statement, and returns false for any other row. */
  boolean add(Row row) {
    if (row.kind.equals("variable")) {
      return variables.add(new Variable(row));
    }
    int parent = row.number("in");
    return row.kind.equals("statement")
        && parent >= -1
        && parent < statements.size()
        && statements.add(row);
  }

  String text() {
    String known = text;
    if (known == null) {
      StringBuilder lines = new StringBuilder();
      List<Outline> nest = nest();
      for (Outline outline : nest) {
        if (outline.site != null) {
          lines.append(outline.site.facts.stored).append('\n');
        }
        lines.append(outline.method.stored).append('\n');
        if (outline.site == null) {
          lines.append(source.stored).append('\n');
        }
        outline.variables.forEach(each -> lines.append(each.facts.stored).append('\n'));
        outline.statements.forEach(each -> lines.append(each.stored).append('\n'));
      }
      known = Row.sealed(lines.toString());
      text = known;
    }
    return known;
  }

  /** The outline of the coroutine, those of the blocks on the way here, and this one. */
  List<Outline> nest() {
    List<Outline> nest = new ArrayList<>();
    for (Outline each = this; each != null; each = each.site == null ? null : each.site.outline()) {
      nest.add(each);
    }
    Collections.reverse(nest);
    return nest;
  }

  Comparison comparedWith(Outline today) {
    return comparisons.computeIfAbsent(today, key -> new Comparison(this, today));
  }

  /** The user's variables that are in scope at a statement, with those around a block. */
  Map<String, Variable> variablesAt(int statement) {
    Map<String, Variable> found = new HashMap<>();
    List<Outline> nest = nest();
    for (int i = 0; i < nest.size(); i++) {
      int place =
          i + 1 < nest.size() ? Objects.requireNonNull(nest.get(i + 1).site).statement : statement;
      for (Variable variable : nest.get(i).variables) {
        if (variable.isInScopeAt(place)) {
          found.put(variable.name, variable);
        }
      }
    }
    return found;
  }

  /** The names of the user's variables, anywhere in the method. */
  Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Outline outline : nest()) {
      for (Variable variable : outline.variables) {
        if (variable.isTheUsers()) {
          names.add(variable.name);
        }
      }
    }
    return names;
  }
}
