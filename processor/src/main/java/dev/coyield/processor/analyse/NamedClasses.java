package dev.coyield.processor.analyse;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;

/**
 * The classes that the coroutines of one file may name, and the imports that lead to them. Each
 * name is tried in each place where it could be a class. No package is ever listed, which would
 * make the user's javac load, and perhaps compile, classes that nothing uses.
 */
final class NamedClasses {
  /** Most guesses are wrong, and javac is slow to say so, so all files share the answers. */
  static final class Guesses {
    private final Map<Map.Entry<ModuleElement, String>, Optional<TypeElement>> answers =
        new HashMap<>();
  }

  final Set<TypeElement> classes = new LinkedHashSet<>();

  /** As source. */
  final Set<String> imports = new LinkedHashSet<>();

  private final Javac javac;
  private final Guesses guesses;
  private final ModuleElement module;
  private final Set<String> written = new TreeSet<>();
  private final Set<String> simple = new TreeSet<>();

  NamedClasses(Javac javac, Guesses guesses, List<UserMember> methods) {
    this.javac = javac;
    this.guesses = guesses;
    this.module = javac.elements().getModuleOf(methods.get(0).symbol());
    Set<String> candidates = new TreeSet<>();
    for (UserMember method : methods) {
      written.addAll(method.names().all());
      simple.addAll(method.names().simpleClasses);
      candidates.addAll(method.names().dottedClasses);
    }
    CompilationUnitTree unit = methods.get(0).unit();
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    simple.forEach(name -> candidates.add(prefix + name));
    unit.getImports().forEach(this::follow);
    candidates.forEach(this::addIfClass);
  }

  private void follow(ImportTree tree) {
    String text = tree.toString().strip();
    String name = tree.getQualifiedIdentifier().toString();
    if (text.startsWith("import module ")) {
      exportsOf(name).forEach(this::importOnDemand);
      return;
    }
    String container = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    String last = name.substring(name.lastIndexOf('.') + 1);
    if (last.equals("*") && !tree.isStatic()) {
      importOnDemand(container);
    } else if ((last.equals("*") || written.contains(last))
        && addIfClass(tree.isStatic() ? container : name)) {
      imports.add(text);
    }
  }

  private void importOnDemand(String container) {
    boolean used = addIfClass(container);
    for (String name : simple) {
      used |= addIfClass(container + "." + name);
    }
    if (used) {
      imports.add("import " + container + ".*;");
    }
  }

  private Set<String> exportsOf(String moduleName) {
    Set<String> packages = new TreeSet<>();
    ModuleElement imported = javac.elements().getModuleElement(moduleName);
    List<? extends ModuleElement.Directive> directives =
        imported == null ? List.of() : imported.getDirectives();
    for (ModuleElement.Directive directive : directives) {
      if (directive instanceof ModuleElement.ExportsDirective exports
          && exports.getTargetModules() == null) {
        packages.add(exports.getPackage().getQualifiedName().toString());
      } else if (directive instanceof ModuleElement.RequiresDirective requires
          && requires.isTransitive()) {
        packages.addAll(exportsOf(requires.getDependency().getQualifiedName().toString()));
      }
    }
    return packages;
  }

  private boolean addIfClass(String name) {
    Optional<TypeElement> type =
        guesses.answers.computeIfAbsent(Map.entry(module, name), key -> lookUp(name));
    type.ifPresent(classes::add);
    return type.isPresent();
  }

  private Optional<TypeElement> lookUp(String name) {
    return SourceVersion.isName(name)
        ? Optional.ofNullable(javac.elements().getTypeElement(module, name))
        : Optional.empty();
  }
}
