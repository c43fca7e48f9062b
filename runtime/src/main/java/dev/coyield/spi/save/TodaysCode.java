package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks up the methods and the constants that a save names. It initialises only catalogues. */
final class TodaysCode {
  private final Set<ClassLoader> loaders = new LinkedHashSet<>();
  private final Map<BaseCatalogue, List<Table>> tables = new HashMap<>();

  private final Map<SavedPlace, Table> blocks = new HashMap<>();

  /** For each constant, a table of the catalogues found so far whose method names it. */
  private final Map<String, Table> constants = new HashMap<>();

  /** By the class, the signature and the catalogue that a save has for a method. */
  private final Map<String, List<Table>> methods = new HashMap<>();

  void alsoSearch(@Nullable ClassLoader loader) {
    if (loader != null) {
      loaders.add(loader);
    }
  }

  /**
   * The coroutine that has the saved one's name, and those that have it as a former name.
   *
   * @param hint the class loader to ask first
   * @throws SaveProblem if there is none
   */
  List<Table> methodsFor(SavedPlace saved, @Nullable ClassLoader hint) throws SaveProblem {
    String own = saved.source.get("catalogue");
    String name = saved.qualifiedMethod();
    String key = own + " " + name + saved.parameters();
    List<Table> found = methods.get(key);
    if (found != null) {
      return found;
    }
    Set<BaseCatalogue> catalogues = new LinkedHashSet<>();
    BaseCatalogue home = find(own, hint);
    BaseCatalogue signpost = find(signpostOf(name, saved.parameters()), hint);
    String movedTo = signpost == null ? null : signpost.movedTo();
    catalogues.add(home);
    catalogues.add(movedTo == null ? null : find(movedTo, hint));
    catalogues.remove(null);
    found = new ArrayList<>();
    for (BaseCatalogue catalogue : catalogues) {
      for (Table table : tablesOf(catalogue)) {
        if (isKnownAs(table, name, saved.parameters())) {
          found.add(table);
        }
      }
    }
    if (found.isEmpty()) {
      throw gone(saved, home == null ? own : null);
    }
    methods.put(key, found);
    return found;
  }

  /** The processor's {@code SaveFiles} gives the same name to the class for a former name. */
  private static String signpostOf(String method, String parameters) {
    String text = method + parameters;
    long hash = 0;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash + text.charAt(i)) * 0x9E3779B97F4A7C15L;
    }
    return "coyield.was_" + Long.toHexString(hash) + ".FormerName";
  }

  private static boolean isKnownAs(Table table, String name, String parameters) {
    SavedPlace start = table.points[0].saved;
    if (table.outline.site != null || !start.parameters().equals(parameters)) {
      return false;
    }
    return start.qualifiedMethod().equals(name)
        || Row.split(start.method.get("was").replace('$', '.'), " ").contains(name);
  }

  private static SaveProblem gone(SavedPlace saved, @Nullable String missingClass) {
    String reason =
        saved.method.get("class") + " has no @Saveable coroutine " + saved.method.get("signature");
    String remedy =
        "If it has a new name, put @Saveable(was = \""
            + saved.qualifiedMethod()
            + "\") on it. Otherwise keep the old method";
    return missingClass == null
        ? saved.misfit(reason, remedy)
        : saved.misfit(
            reason + " (Class.forName found no " + missingClass + ")",
            remedy + ". If it is there, the build has dropped or hidden that generated class");
  }

  /** A class that is there but cannot be used says nothing about a job, so it refuses the save. */
  private @Nullable BaseCatalogue find(String className, @Nullable ClassLoader hint)
      throws SaveProblem {
    Set<ClassLoader> all = new LinkedHashSet<>();
    if (hint != null) {
      all.add(hint);
    }
    all.addAll(loaders);
    all.add(Thread.currentThread().getContextClassLoader());
    all.add(TodaysCode.class.getClassLoader());
    for (ClassLoader loader : all) {
      try {
        return BaseCatalogue.load(className, loader);
      } catch (ClassNotFoundException absent) {
        // The next loader may have it.
      } catch (LinkageError failure) {
        // A file system that ignores case has found the file of a class that was renamed.
        if (!String.valueOf(failure.getMessage()).contains("(wrong name: ")) {
          throw SaveProblem.unusable(className, failure);
        }
      }
    }
    return null;
  }

  private List<Table> tablesOf(BaseCatalogue catalogue) throws SaveProblem {
    List<Table> found = tables.get(catalogue);
    if (found == null) {
      found = new ArrayList<>();
      try {
        for (SavePoints points : catalogue.tables()) {
          Table table = points.table();
          found.add(table);
          if (table.outline.site != null) {
            blocks.put(table.outline.site, table);
          }
          table.constants.forEach(name -> constants.putIfAbsent(name, table));
        }
      } catch (LinkageError failure) {
        throw SaveProblem.unusable(catalogue.getClass().getName(), failure);
      }
      tables.put(catalogue, found);
    }
    return found;
  }

  /** The table of the block that stands at this place of today's code. */
  Table blockAt(SavedPlace site) {
    return Objects.requireNonNull(blocks.get(site));
  }

  boolean namesConstant(String name) {
    return constants.containsKey(name);
  }

  Object constant(String name) throws SaveProblem {
    Table table = constants.get(name);
    Object value;
    try {
      value = table == null ? null : table.blank.constant(table.constants.indexOf(name), null);
    } catch (LinkageError failure) {
      throw SaveProblem.unusable(name, failure);
    }
    if (value == null) {
      throw SaveProblem.misfit(
          "It holds the constant "
              + name
              + (table == null ? ", which its code no longer names" : ", which is null now")
              + ". Keep that field, and name it in the coroutine.");
    }
    return value;
  }
}
