package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the forms of objects that were read from bytes, in today's code. Use one for each restore:
 * it works out each description once. It initialises no class but generated ones.
 */
public final class SaveLoader {
  private static final SaveForm[] BUILT_IN = {
    CopiedElements.FORM,
    EntryCopy.FORM,
    RestartingGenerator.FORM,
    AdapterForm.OBJECTS,
    AdapterForm.INTS,
    AdapterForm.LONGS,
    AdapterForm.DOUBLES
  };

  private final Map<String, SaveForm> forms = new HashMap<>();
  private final Map<String, SaveProblem> problems = new HashMap<>();

  /** Creates a loader that has found nothing yet. */
  public SaveLoader() {
    for (SaveForm form : BUILT_IN) {
      forms.put(form.description(), form);
    }
  }

  /**
   * Returns the form that creates and loads an object that was saved with this description. Keep it
   * to load that object again; it is not for {@link SaveForm#save}.
   *
   * @param values the saved values, in which other saved objects may still be links or null. The
   *     class loader of a routine's {@code this} is the first place to look for its code.
   * @throws SaveProblem if the object does not fit today's code, or the description is damaged. The
   *     message names the routine, its line and the remedy.
   */
  public SaveForm find(@Nullable String description, @Nullable Object[] values) throws SaveProblem {
    if (description == null) {
      throw SaveProblem.damage("a routine has no description");
    }
    SaveForm form = forms.get(description);
    if (form != null) {
      return form;
    }
    SaveProblem known = problems.get(description);
    if (known != null) {
      throw known;
    }
    try {
      Description saved = Description.parse(description);
      form = new Fitting(saved).into(tableOf(saved, values));
    } catch (SaveProblem problem) {
      problems.put(description, problem);
      throw problem;
    }
    forms.put(description, form);
    return form;
  }

  private static @Nullable SavePoints tableOf(Description saved, @Nullable Object[] values) {
    List<@Nullable ClassLoader> loaders = new ArrayList<>();
    if (values.length > 0 && values[0] != null) {
      loaders.add(values[0].getClass().getClassLoader());
    }
    loaders.add(Thread.currentThread().getContextClassLoader());
    loaders.add(SaveLoader.class.getClassLoader());
    for (ClassLoader loader : loaders) {
      BaseCatalogue catalogue = BaseCatalogue.find(saved.get(Description.CATALOGUE), loader);
      if (catalogue != null) {
        return catalogue.savePointsOf(saved.get(Description.SIGNATURE));
      }
    }
    return null;
  }
}
