package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the forms of objects that were read from bytes, in today's code. Use one for each restore:
 * it fits each saved place once.
 */
public final class SaveLoader {
  private static final BuiltInForm[] BUILT_IN = {
    CopiedElements.FORM,
    EntryCopy.FORM,
    RestartingGenerator.FORM,
    AdapterForm.OBJECTS,
    AdapterForm.INTS,
    AdapterForm.LONGS,
    AdapterForm.DOUBLES
  };

  final TodaysCode code = new TodaysCode();

  private final Predicate<Object> isOpenResource;
  private final Map<String, Outline> outlines = new HashMap<>();

  /** For each outline, or null, the form or the problem of each description. */
  private final Map<@Nullable String, Map<String, Object>> results = new HashMap<>();

  /**
   * Creates a loader that has found nothing yet.
   *
   * @param isOpenResource tells the holds, effects and permits, which today's code must still read
   */
  public SaveLoader(Predicate<Object> isOpenResource) {
    this.isOpenResource = isOpenResource;
    for (BuiltInForm form : BUILT_IN) {
      resultsFor(null).put(form.description(), form);
      resultsFor(null).put(form.where(), form); // Format 1 has the phrase.
    }
  }

  private Map<String, Object> resultsFor(@Nullable String outline) {
    return results.computeIfAbsent(outline, key -> new HashMap<>());
  }

  /** Looks for today's code in this class loader too, before the thread's. */
  public void alsoSearch(@Nullable ClassLoader loader) {
    code.alsoSearch(loader);
  }

  /**
   * Returns the form that creates and loads an object that was saved with this description and
   * outline. Keep it to load that object again; it is not for {@link SaveForm#save}.
   *
   * @param values the saved values, in which other saved objects may still be links or null. The
   *     class loader of a routine's {@code this} is the first place to look for its code.
   * @throws SaveProblem if the object does not fit today's code, or the texts are damaged. The
   *     message names the routine, its line and the remedy.
   */
  public SaveForm find(
      @Nullable String description, @Nullable String outline, @Nullable Object[] values)
      throws SaveProblem {
    if (description == null) {
      throw SaveProblem.damage("a routine has no description");
    }
    Map<String, Object> known = resultsFor(outline);
    Object result = known.get(description);
    if (result == null) {
      try {
        Object self = values.length > 0 ? values[0] : null;
        SavedPlace saved =
            SavedPlace.parse(description, outline == null ? null : outlineOf(outline));
        result = fit(saved, self == null ? null : self.getClass().getClassLoader());
      } catch (SaveProblem problem) {
        result = problem;
      }
      known.put(description, result);
    }
    if (result instanceof SaveProblem problem) {
      throw problem;
    }
    return (SaveForm) result;
  }

  /**
   * Returns the object in the field that {@link SaveForm#constantHolding} has named. Call it after
   * {@link #find} has seen all of the save, as only a field that today's coroutines name is read.
   *
   * @throws SaveProblem if there is no such field any more
   */
  public Object constant(String name) throws SaveProblem {
    return code.constant(name);
  }

  private Outline outlineOf(String text) throws SaveProblem {
    Outline outline = outlines.get(text);
    if (outline == null) {
      outline = Outline.parse(text);
      outlines.put(text, outline);
    }
    return outline;
  }

  /** There are two methods to try where a new one has taken the name of one that was renamed. */
  SourceForm fit(SavedPlace saved, @Nullable ClassLoader hint) throws SaveProblem {
    List<SourceForm> forms = new ArrayList<>();
    SaveProblem last = null;
    for (Table method : code.methodsFor(saved, hint)) {
      try {
        SourceForm form = saved.isOfFormat1() ? fitFormat1(saved, method) : fit(saved, method);
        if (isUnchanged(saved, form.table)
            && form.saved.method().equals(form.reading.today.method())) {
          return form;
        }
        forms.add(form);
      } catch (SaveProblem problem) {
        last = problem;
      }
    }
    if (forms.size() == 1) {
      return forms.get(0);
    }
    throw last != null && forms.isEmpty()
        ? last
        : saved.misfit(
            "it could be in " + forms.get(0).where() + " or in " + forms.get(1).where(),
            "Let only one coroutine have that name, now or as a former one");
  }

  private static boolean isUnchanged(SavedPlace saved, Table table) {
    return saved.isOfFormat1()
        ? saved.facts.get("body").equals(table.outline.method.get("body1"))
        : saved.outline().comparedWith(table.outline).isUnchanged;
  }

  private SourceForm fitFormat1(SavedPlace saved, Table table) throws SaveProblem {
    Format1Fitting fitting = new Format1Fitting(saved, table);
    SavedPlace today = fitting.place();
    return table.formAt(today).with(new Reading(saved, today, fitting.sourcesOf(today), null));
  }

  private SourceForm fit(SavedPlace saved, Table method) throws SaveProblem {
    Table table = method;
    for (Outline outline : saved.outline().nest()) {
      if (outline.site != null) {
        SavedPlace site = new Fitting(outline.site, table).place();
        if (hasChangedPlaces(outline, site, table)) {
          throw outline.site.misfit(
              "it has moved to another place in its statement", "Keep the order of the blocks");
        }
        table = code.blockAt(site);
      }
    }
    Fitting fitting = new Fitting(saved, table);
    SavedPlace today = fitting.place();
    if (saved.text().equals(today.text()) && saved.outline().text().equals(table.outline.text())) {
      return table.formAt(today);
    }
    return table
        .formAt(today)
        .with(new Reading(saved, today, fitting.sourcesOf(today), isOpenResource));
  }

  /** Whether the saved block is not the one in its place, but another of that statement. */
  private boolean hasChangedPlaces(Outline block, SavedPlace site, Table around)
      throws SaveProblem {
    if (!block.comparedWith(code.blockAt(site).outline).isUnchanged) {
      for (SavedPlace other : around.placesOf(SavedPlace.BLOCK)) {
        if (other.statement == site.statement
            && block.comparedWith(code.blockAt(other).outline).isUnchanged) {
          return true;
        }
      }
    }
    return false;
  }
}
