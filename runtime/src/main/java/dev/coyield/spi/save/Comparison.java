package dev.coyield.spi.save;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A saved outline and today's, made comparable once for all the places of their method. */
final class Comparison {
  /** The arm of a point that is part of a statement or a head. */
  private static final String HEAD = "head";

  final Renames oldNames;
  final Renames newNames;
  final Pairing.Body old;
  final Pairing.Body today;

  /** Whether the patch has changed no statement. */
  final boolean isUnchanged;

  Comparison(Outline saved, Outline todays) {
    this.oldNames = new Renames(saved, todays);
    this.newNames = new Renames(todays, saved);
    Map<String, Integer> keys = new HashMap<>();
    Map<String, Integer> branches = new HashMap<>();
    int limit = 2 * (saved.statements.size() + todays.statements.size());
    this.old = new Pairing.Body(saved.statements.size(), limit);
    this.today = new Pairing.Body(todays.statements.size(), limit);
    fill(old, saved.statements, oldNames, keys, branches);
    fill(today, todays.statements, newNames, keys, branches);
    this.isUnchanged =
        Arrays.equals(old.texts, today.texts)
            && Arrays.equals(old.parents, today.parents)
            && Arrays.equals(old.arms, today.arms);
  }

  private static void fill(
      Pairing.Body body,
      List<Row> statements,
      Renames names,
      Map<String, Integer> keys,
      Map<String, Integer> branches) {
    for (int i = 0; i < statements.size(); i++) {
      Row row = statements.get(i);
      int parent = row.number("in");
      String arm = row.get("arm");
      body.texts[i] = numberOf("text " + names.text(row.get("text")), keys);
      body.shapes[i] = numberOf("shape " + names.shape(row.get("shape")), keys);
      body.parents[i] = parent;
      body.arms[i] = numberOf(arm, branches);
      if (parent < 0) {
        body.branches[i] = -1;
      } else if (arm.equals(HEAD)) {
        body.branches[i] = body.branches[parent];
      } else {
        String way = body.branches[parent] + " " + body.shapes[parent] + " " + arm;
        body.branches[i] = numberOf(way, branches);
      }
    }
  }

  private static int numberOf(String text, Map<String, Integer> numbers) {
    numbers.putIfAbsent(text, numbers.size());
    return numbers.getOrDefault(text, 0);
  }

  /** Whether two facts are the hashes of code that reads the same, or are both empty. */
  boolean readTheSame(String oldPiece, String newPiece) {
    return oldNames.text(oldPiece).equals(newNames.text(newPiece));
  }
}
