package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value for each variable that today's place needs: the one saved under its name, or under
 * its former name, or else the literal of its declaration.
 */
final class VariableFitting {
  static final String CLOSE_IT = "Keep it under its old name, and close it after the point";

  private static final int NONE = -1;

  private final SavedPlace saved;
  private final SavedPlace today;
  private final Comparison comparison;

  /** Makes the refusal from a reason and a remedy. */
  private final BiFunction<String, String, SaveProblem> misfit;

  private final int[] sources;
  private final boolean[] isRead;

  VariableFitting(
      SavedPlace saved,
      SavedPlace today,
      Comparison comparison,
      BiFunction<String, String, SaveProblem> misfit) {
    this.saved = saved;
    this.today = today;
    this.comparison = comparison;
    this.misfit = misfit;
    this.sources = new int[today.values.size()];
    this.isRead = new boolean[saved.values.size()];
  }

  /** For each of today's values, its index among the saved ones, or -1 if it starts anew. */
  int[] sources() throws SaveProblem {
    List<Integer> missing = matchNames();
    if (!missing.isEmpty()) {
      Map<String, Variable> old = saved.outline().variablesAt(saved.statement);
      Map<String, Variable> gained = today.outline().variablesAt(today.statement);
      Map<String, Variable> lost = new HashMap<>(old);
      lost.keySet().removeAll(gained.keySet());
      gained.keySet().removeAll(old.keySet());
      followRenames(missing, lost, gained);
      for (int index : missing) {
        if (sources[index] == NONE) {
          checkStartsAnew(today.values.get(index), lost);
        }
      }
    }
    checkResources();
    return sources;
  }

  /** Returns the indexes of the needed variables that no saved one has the name of. */
  private List<Integer> matchNames() throws SaveProblem {
    Map<String, Integer> indexes = new HashMap<>();
    for (int i = 0; i < saved.values.size(); i++) {
      String key = keyOf(saved.values.get(i), comparison.oldNames);
      indexes.put(key, indexes.containsKey(key) ? NONE : i);
    }
    List<Integer> missing = new ArrayList<>();
    for (int i = 0; i < sources.length; i++) {
      Variable variable = today.values.get(i);
      int source = indexes.getOrDefault(keyOf(variable, comparison.newNames), NONE);
      sources[i] = NONE;
      if (i >= today.needed) {
        sources[i] =
            source != NONE && saved.values.get(source).type.equals(variable.type) ? source : NONE;
      } else if (source != NONE && source < saved.needed && !isRead[source]) {
        take(i, source);
      } else if (!variable.isOptional()) {
        missing.add(i);
      }
    }
    return missing;
  }

  private static String keyOf(Variable variable, Renames names) {
    return variable.role + " " + variable.name + " " + names.shape(variable.facts.get("of"));
  }

  /** A method that has moved has a {@code this} of another type. Loading checks its class. */
  private void take(int index, int source) throws SaveProblem {
    Variable variable = today.values.get(index);
    String oldType = saved.values.get(source).type;
    if (!oldType.equals(variable.type) && !variable.role.equals(Variable.THIS)) {
      throw misfit.apply(
          variable.phrase() + " was saved as " + oldType + ", and is now " + variable.type,
          "Give it its old type");
    }
    sources[index] = source;
    isRead[source] = true;
  }

  /** Takes the names that it has followed from the lost ones. */
  private void followRenames(
      List<Integer> missing, Map<String, Variable> lost, Map<String, Variable> gained)
      throws SaveProblem {
    Map<String, List<Integer>> wanted = new LinkedHashMap<>();
    for (int index : missing) {
      Variable variable = declarationOf(today.values.get(index), gained);
      if (variable != null) {
        wanted.computeIfAbsent(newDeclaration(variable), key -> new ArrayList<>()).add(index);
      }
    }
    Map<String, List<Integer>> offered = new HashMap<>();
    for (int i = 0; i < saved.needed; i++) {
      Variable variable = declarationOf(saved.values.get(i), lost);
      if (variable != null) {
        offered.computeIfAbsent(oldDeclaration(variable), key -> new ArrayList<>()).add(i);
      }
    }
    for (Map.Entry<String, List<Integer>> entry : wanted.entrySet()) {
      List<Integer> former = offered.get(entry.getKey());
      if (former != null && former.size() == 1 && entry.getValue().size() == 1) {
        take(entry.getValue().get(0), former.get(0));
        lost.remove(saved.values.get(former.get(0)).name);
      }
    }
  }

  /** What a block captures is declared in the outline around it. */
  private static @Nullable Variable declarationOf(Variable value, Map<String, Variable> scope) {
    return value.isTheUsers() ? scope.get(value.name) : null;
  }

  private String oldDeclaration(Variable variable) {
    return comparison.oldNames.text(variable.facts.get("declared"));
  }

  private String newDeclaration(Variable variable) {
    return comparison.newNames.text(variable.facts.get("declared"));
  }

  private void checkStartsAnew(Variable variable, Map<String, Variable> lost) throws SaveProblem {
    String need = "it now needs " + variable.phrase() + ", which was not saved";
    for (Variable old : saved.values.subList(0, saved.needed)) {
      if (variable.isTheUsers()
          && declarationOf(old, lost) != null
          && old.type.equals(variable.type)) {
        throw misfit.apply(
            need + ", and may be " + old.phrase() + " under a new name",
            "Keep the name '" + old.name + "'");
      }
    }
    boolean isCaptured =
        saved.outline().site != null
            && (variable.isTheUsers()
                ? !variable.facts.has("declared")
                : variable.role.equals(Variable.THIS));
    if (saved.isLambda() || isCaptured) {
      throw misfit.apply(
          need, "Let the " + (saved.isLambda() ? "lambda" : "block") + " capture only what it did");
    } else if (!variable.isTheUsers()) {
      throw misfit.apply(need, "Undo the edit of the statement around it");
    }
    // One that was not saved may have been renamed too, and then it is not new.
    boolean isNew = !saved.outline().names().contains(variable.name);
    for (Variable old : lost.values()) {
      isNew &= !oldDeclaration(old).equals(newDeclaration(variable));
    }
    if (!isNew || !variable.hasLiteral()) {
      throw misfit.apply(need, "Set it after the suspension point");
    }
  }

  private void checkResources() throws SaveProblem {
    boolean[] isClosed = new boolean[saved.values.size()];
    for (int i = 0; i < today.needed; i++) {
      Variable variable = today.values.get(i);
      if (sources[i] != NONE) {
        isClosed[sources[i]] = variable.isResource() || variable.facts.has("closed");
      }
    }
    for (int i = 0; i < saved.needed && !saved.isLambda(); i++) {
      if (saved.values.get(i).isResource() && !isClosed[i]) {
        throw misfit.apply(stillOpen(saved.values.get(i)), CLOSE_IT);
      }
    }
  }

  static String stillOpen(Variable variable) {
    return variable.phrase() + " has a resource open, which today's code does not close";
  }
}
