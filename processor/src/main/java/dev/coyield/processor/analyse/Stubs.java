package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Outline;
import dev.coyield.processor.tree.Type;
import java.lang.module.ModuleFinder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Finds and outlines the classes that the coroutines can reach: those that their text names, and
 * from there through the signatures of the members that it names. No package is ever listed, which
 * would make the user's javac load, and perhaps compile, classes that nothing uses.
 */
final class Stubs {
  private static final ModuleFinder JDK = ModuleFinder.ofSystem();

  private final Javac javac;
  private final SignatureReader reader = new SignatureReader(this::need);
  private final Outliner outliner;
  private final Purpose purpose;
  private final Set<Element> coroutines = new HashSet<>();

  /** The names in the bodies, and those that annotations, for-each and try leave unsaid. */
  private final Set<String> names = new HashSet<>(Set.of("value", "iterator", "close"));

  private final Set<TypeElement> needed = new LinkedHashSet<>();
  private final Set<TypeElement> pending = new LinkedHashSet<>();

  /** For each class, the names of the abstract methods that it or a subclass has to implement. */
  private final Map<TypeElement, Set<String>> required = new HashMap<>();

  /** Classes whose methods may implement an interface of a subclass that we have yet to see. */
  private final Set<TypeElement> extensible = new HashSet<>();

  private final Map<TypeElement, Outline> outlines = new LinkedHashMap<>();
  private final Map<CompilationUnitTree, Set<String>> imports = new HashMap<>();
  private final Map<Map.Entry<ModuleElement, String>, Boolean> guesses = new HashMap<>();
  private final Map<ClassRef, TypeElement> byName = new HashMap<>();
  private final Map<ModuleElement, Boolean> inJdk = new HashMap<>();

  /** What is compiled against the stubs. */
  enum Purpose {
    /** The coroutines themselves, which are therefore left out of the outlines. */
    ANALYSIS,
    /** Generated source, which needs the machines' superclasses in full. */
    TRIAL
  }

  Stubs(Javac javac, Map<CompilationUnitTree, List<UserMethod>> units, Purpose purpose) {
    this.javac = javac;
    this.purpose = purpose;
    this.outliner = new Outliner(javac, reader);
    units.forEach(this::needNamedClasses);
    while (!pending.isEmpty()) {
      TypeElement next = pending.iterator().next();
      pending.remove(next);
      outline(next);
    }
  }

  /** The outlines of all classes outside the JDK, member classes too. */
  Map<TypeElement, Outline> outlines() {
    return outlines;
  }

  /** The imports that the unit's coroutines can depend on, as source. */
  Set<String> importsOf(CompilationUnitTree unit) {
    return imports.getOrDefault(unit, Set.of());
  }

  /** The JDK modules that were reached, some of which javac resolves only when asked. */
  List<String> jdkModules() {
    return inJdk.entrySet().stream()
        .filter(Map.Entry::getValue)
        .map(entry -> entry.getKey().getQualifiedName().toString())
        .sorted()
        .toList();
  }

  /** The members that the real class declares, of which its stub has only some. */
  List<? extends Element> realMembersOf(ClassRef name) {
    TypeElement type = byName.get(name);
    return type == null ? List.of() : type.getEnclosedElements();
  }

  Type read(TypeMirror type) {
    return reader.read(type);
  }

  private void needNamedClasses(CompilationUnitTree unit, List<UserMethod> methods) {
    ModuleElement module = javac.elements().getModuleOf(methods.get(0).element());
    Set<String> own = new TreeSet<>();
    Set<String> simple = new TreeSet<>();
    Set<String> candidates = new TreeSet<>();
    for (UserMethod method : methods) {
      coroutines.add(method.element());
      own.addAll(method.names());
      findPossibleClasses(method, simple, candidates);
      needExtensible(Javac.classOf(method.element()));
      reader.read(method.element().getReturnType());
    }
    names.addAll(own);
    if (purpose == Purpose.TRIAL) {
      PackageElement spi = javac.elements().getPackageElement(module, "dev.coyield.spi");
      ElementFilter.typesIn(spi.getEnclosedElements()).forEach(this::need);
    }
    candidates.addAll(
        inside(unit.getPackageName() == null ? "" : unit.getPackageName() + ".", simple));
    Set<String> kept = new LinkedHashSet<>();
    for (ImportTree each : unit.getImports()) {
      String text = each.toString().strip();
      String name = each.getQualifiedIdentifier().toString();
      if (text.startsWith("import module ")) {
        exportsOf(name).forEach(exported -> importOnDemand(exported, simple, module, kept));
        continue;
      }
      String container = name.substring(0, Math.max(0, name.lastIndexOf('.')));
      String last = name.substring(name.lastIndexOf('.') + 1);
      if (last.equals("*") && !each.isStatic()) {
        importOnDemand(container, simple, module, kept);
      } else if ((last.equals("*") || own.contains(last))
          && needByName(each.isStatic() ? container : name, module)) {
        kept.add(text);
      }
    }
    imports.put(unit, kept);
    candidates.forEach(name -> needByName(name, module));
  }

  private void importOnDemand(
      String container, Set<String> simple, ModuleElement module, Set<String> kept) {
    boolean used = needByName(container, module);
    for (String name : inside(container + ".", simple)) {
      used |= needByName(name, module);
    }
    if (used) {
      kept.add("import " + container + ".*;");
    }
  }

  private Set<String> exportsOf(String moduleName) {
    Set<String> packages = new TreeSet<>();
    ModuleElement module = javac.elements().getModuleElement(moduleName);
    List<? extends ModuleElement.Directive> directives =
        module == null ? List.of() : module.getDirectives();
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

  private static List<String> inside(String prefix, Set<String> simpleNames) {
    return simpleNames.stream().map(name -> prefix + name).toList();
  }

  /** Collects the simple and the dotted names in the method that could be those of classes. */
  private static void findPossibleClasses(
      UserMethod method, Set<String> simple, Set<String> dotted) {
    TreeWalk.forEach(
        method.path(),
        path -> {
          boolean isCalled =
              path.getParentPath().getLeaf() instanceof MethodInvocationTree call
                  && call.getMethodSelect() == path.getLeaf();
          Tree root = path.getLeaf();
          while (root instanceof MemberSelectTree select) {
            root = select.getExpression();
          }
          if (!isCalled && root instanceof IdentifierTree identifier) {
            if (root == path.getLeaf()) {
              simple.add(identifier.getName().toString());
            } else {
              dotted.add(path.getLeaf().toString());
            }
          }
        });
  }

  /** Most guesses are wrong, and javac is slow to say so, so each is made once. */
  private boolean needByName(String name, ModuleElement module) {
    return guesses.computeIfAbsent(
        Map.entry(module, name),
        key -> {
          TypeElement type =
              SourceVersion.isName(name) ? javac.elements().getTypeElement(module, name) : null;
          if (type != null) {
            needExtensible(type);
          }
          return type != null;
        });
  }

  private void needExtensible(TypeElement type) {
    need(type);
    for (TypeElement ancestor : Javac.ancestry(type)) {
      if (extensible.add(ancestor)) {
        outlineAgain(ancestor);
      }
    }
  }

  /** More of the class's members have turned out to matter. */
  private void outlineAgain(TypeElement type) {
    if (needed.contains(type)) {
      pending.add(type);
    }
  }

  private ClassRef need(TypeElement type) {
    if (!isInJdk(type) && needed.add(type)) {
      pending.add(type);
    }
    return javac.nameOf(type);
  }

  private boolean isInJdk(TypeElement type) {
    ModuleElement module = javac.elements().getModuleOf(type);
    return module != null
        && inJdk.computeIfAbsent(
            module, key -> JDK.find(key.getQualifiedName().toString()).isPresent());
  }

  private void outline(TypeElement type) {
    TypeElement enclosing = Javac.enclosing(type);
    if (enclosing != null) {
      need(enclosing);
    }
    for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
      if (names.contains(member.getSimpleName().toString())) {
        needExtensible(member);
      }
    }
    // A method that implements one of these may be inherited from a class that knows nothing of it.
    Set<String> abstractNames = Outliner.abstractNames(type);
    for (TypeElement ancestor : Javac.ancestry(type)) {
      if (required.computeIfAbsent(ancestor, key -> new HashSet<>()).addAll(abstractNames)
          && !ancestor.equals(type)) {
        outlineAgain(ancestor);
      }
    }
    byName.put(javac.nameOf(type), type);
    outlines.put(type, outliner.outline(type, member -> keeps(member, type)));
  }

  private boolean keeps(Element member, TypeElement type) {
    if (purpose == Purpose.ANALYSIS && coroutines.contains(member)) {
      return false;
    }
    boolean isForMachines =
        purpose == Purpose.TRIAL
            && !Javac.isPrivate(member)
            && type.getQualifiedName().toString().matches("dev\\.coyield\\.(spi\\.)?\\w+");
    boolean mayImplement =
        member.getKind() == ElementKind.METHOD
            && member.getModifiers().contains(Modifier.PUBLIC)
            && !Javac.isStatic(member)
            && (extensible.contains(type) || type.getKind() == ElementKind.RECORD);
    String name = member.getSimpleName().toString();
    return names.contains(name)
        || requireNonNull(required.get(type)).contains(name)
        || mayImplement
        || isForMachines;
  }
}
