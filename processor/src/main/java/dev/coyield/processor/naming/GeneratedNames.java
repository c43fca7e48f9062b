package dev.coyield.processor.naming;

import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.ClassRef;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Names the top-level class that is generated for an owner. No two names are alike, not even to a
 * file system that ignores case.
 *
 * <pre>
 * Guard                        Guard_Coroutines
 * Level.Guard                  Level_Guard_Coroutines
 * Level_Guard                  Level__Guard_Coroutines     an underscore is doubled
 * Level._Guard                 Level_0__Guard_Coroutines   which Level_.Guard cannot give
 * Menu.UI and Menu.Ui          Menu_UI_Coroutines and Menu_Ui_2_Coroutines
 * </pre>
 *
 * <p>A name depends on no other class, unless that class differs from it by case alone.
 */
public final class GeneratedNames {
  private static final String SUFFIX = "_Coroutines";

  /** The top-level classes of the compilation, by what a file system may make of their names. */
  private final Map<String, Set<String>> topLevelClasses = new HashMap<>();

  /** Takes note of a round's classes. Call it before asking for the name of one. */
  public void add(Collection<? extends Element> roots) {
    for (TypeElement type : ElementFilter.typesIn(roots)) {
      topLevelClasses
          .computeIfAbsent(folded(type.getQualifiedName()), key -> new HashSet<>())
          .add(type.getSimpleName().toString());
    }
  }

  public ClassRef of(TypeElement owner, Javac javac) {
    return of(owner, javac.elements());
  }

  /** The same under any compiler. */
  public ClassRef of(TypeElement owner, Elements elements) {
    return ClassRef.of(
        elements.getPackageOf(owner).getQualifiedName().toString(), stem(owner) + SUFFIX);
  }

  private String stem(TypeElement type) {
    String name = type.getSimpleName().toString();
    long rank = 1 + twinsOf(type).filter(twin -> twin.compareTo(name) < 0).count();
    String own = name.replace("_", "__") + (rank == 1 ? "" : "_" + rank);
    TypeElement enclosing = Javac.enclosing(type);
    return enclosing == null ? own : stem(enclosing) + (name.startsWith("_") ? "_0" : "_") + own;
  }

  /** The simple names of the class and of those beside it that differ from it by case alone. */
  private Stream<String> twinsOf(TypeElement type) {
    TypeElement enclosing = Javac.enclosing(type);
    if (enclosing == null) {
      return topLevelClasses.getOrDefault(folded(type.getQualifiedName()), Set.of()).stream();
    }
    return ElementFilter.typesIn(enclosing.getEnclosedElements()).stream()
        .map(each -> each.getSimpleName().toString())
        .filter(each -> folded(each).equals(folded(type.getSimpleName())));
  }

  /**
   * The simple names of the top-level classes from whose file a class of this simple name may have
   * been generated. Empty if it is no generated name.
   */
  public static Set<String> possibleOrigins(String generated) {
    Set<String> origins = new LinkedHashSet<>();
    if (generated.endsWith(SUFFIX)) {
      for (int end = generated.indexOf('_', 1); end > 0; end = generated.indexOf('_', end + 1)) {
        origins.add(generated.substring(0, end).replace("__", "_"));
      }
    }
    return origins;
  }

  /** Whether some build may have generated a class of this simple name for the owner. */
  public static boolean mayBelongTo(String generated, ClassRef owner) {
    return withoutEscapes(generated)
        .equals(withoutEscapes(String.join("_", owner.names()) + SUFFIX));
  }

  private static String withoutEscapes(String name) {
    return name.replaceAll("_[_\\d]*", "_");
  }

  /** The name as macOS and Windows compare it. */
  static String folded(CharSequence name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT);
  }
}
