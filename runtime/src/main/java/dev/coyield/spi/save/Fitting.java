package dev.coyield.spi.save;

import static dev.coyield.spi.save.Description.BODY;
import static dev.coyield.spi.save.Description.CLASS;
import static dev.coyield.spi.save.Description.FINALLY;
import static dev.coyield.spi.save.Description.GIVES;
import static dev.coyield.spi.save.Description.OPERANDS;
import static dev.coyield.spi.save.Description.RESULT;
import static dev.coyield.spi.save.Description.SIGNATURE;
import static dev.coyield.spi.save.Description.TEXT;
import static dev.coyield.spi.save.Description.TWIN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules by which a saved suspension point or lambda is found again in edited code. */
final class Fitting {
  private final Description saved;
  private final boolean isLambda;
  private final String noun;

  Fitting(Description saved) {
    this.saved = saved;
    this.isLambda = saved.kind().equals(Description.LAMBDA);
    this.noun = isLambda ? "lambda" : "suspension point";
  }

  /** Returns today's form for the saved values. The table is null if the method is gone. */
  SaveForm into(@Nullable SavePoints table) throws SaveProblem {
    if (table == null || !table.forms().ended.today.get(CLASS).equals(saved.get(CLASS))) {
      throw misfit(
          saved.get(CLASS) + " has no @Saveable coroutine " + saved.get(SIGNATURE),
          "Keep the old method beside the new one");
    }
    SourceForm form = locate(table.forms());
    if (!isLambda && !same(form, GIVES)) {
      throw misfit(
          "it was a " + saved.get(GIVES) + ", and is now a " + form.today.get(GIVES),
          "Keep the old method beside the new one");
    } else if (!same(form, RESULT)) {
      throw misfit(
          (isLambda ? "it was a " : "its result was ")
              + saved.get(RESULT)
              + ", and is now "
              + form.today.get(RESULT),
          "Give the " + noun + " its old type");
    } else if (!same(form, FINALLY)) {
      throw misfit(
          "it is or was in a finally block, and the rest of that try statement has changed",
          "Undo that edit");
    } else if (!same(form, OPERANDS)) {
      throw misfit("it holds or held operands, and their expression has changed", "Undo that edit");
    }
    return form.reading(saved, indexesOf(form.today.variables));
  }

  private boolean same(SourceForm form, String fact) {
    return form.today.get(fact).equals(saved.get(fact));
  }

  private SourceForm locate(SavePoints.Forms forms) throws SaveProblem {
    return switch (saved.kind()) {
      case Description.START -> forms.points[0];
      case Description.ENDED -> forms.ended;
      case Description.POINT -> among(forms.points);
      case Description.LAMBDA -> among(forms.lambdas);
      default -> throw SaveProblem.damage("a routine stands at a '" + saved.kind() + "'");
    };
  }

  private SourceForm among(SourceForm[] forms) throws SaveProblem {
    return saved.labels().isEmpty() ? byText(forms) : byLabel(forms, saved.labels().get(0));
  }

  private SourceForm byLabel(SourceForm[] forms, String label) throws SaveProblem {
    for (SourceForm form : forms) {
      if (form.today.labels().contains(label)) {
        return form;
      }
    }
    throw misfit(
        "the label '" + label + "' no longer stands for one " + noun,
        "Put that label, once, on a simple statement that has no other " + noun);
  }

  private SourceForm byText(SourceForm[] forms) throws SaveProblem {
    List<SourceForm> alike = new ArrayList<>();
    for (SourceForm form : forms) {
      if (same(form, TEXT)) {
        alike.add(form);
      }
    }
    if (alike.isEmpty()) {
      throw misfit(
          "no " + noun + " has the same text any more",
          "Undo that edit, and add a label so that later saves survive it");
    }
    for (SourceForm form : alike) {
      if (same(form, TWIN) && (saved.get(TWIN).isEmpty() || same(form, BODY))) {
        return form;
      }
    }
    throw misfit(
        "several " + noun + "s have or had its text, and the method's body has changed",
        "Undo the edit, or keep the old method beside the new one. Labels prevent this");
  }

  private int[] indexesOf(List<String> needed) throws SaveProblem {
    Map<String, Integer> known = new HashMap<>();
    for (int i = 0; i < saved.variables.size(); i++) {
      known.put(saved.variables.get(i), i);
    }
    int[] indexes = new int[needed.size()];
    for (int i = 0; i < indexes.length; i++) {
      Integer index = known.get(needed.get(i));
      if (index == null) {
        throw missing(needed.get(i));
      }
      indexes[i] = index;
    }
    return indexes;
  }

  private SaveProblem missing(String variable) {
    String name = variable.substring(0, variable.indexOf(':') + 1);
    for (String old : saved.variables) {
      if (old.startsWith(name)) {
        return misfit(
            Description.nameOf(variable)
                + " was saved as"
                + old.substring(name.length())
                + ", and is now"
                + variable.substring(name.length()),
            "Give it its old type");
      }
    }
    return misfit(
        "it now needs " + Description.nameOf(variable) + ", which was not saved",
        isLambda
            ? "Let the lambda capture only what it did"
            : "Keep the old name, or set it after the suspension point");
  }

  private SaveProblem misfit(String reason, String remedy) {
    return new SaveProblem(
        (isLambda ? "The lambda saved in " : "What was saved at ")
            + saved.where()
            + " does not fit today's code: "
            + reason
            + ". "
            + remedy
            + ". To go on without this job, pass a misfit handler to restore.");
  }
}
