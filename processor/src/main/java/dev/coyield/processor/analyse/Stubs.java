package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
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
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds and outlines the classes that the coroutines can reach: those that their text names, and
 * from there through the signatures of the members that it names.
 *
 * <p>Each member that a stub keeps can lead to further stubs, and in the end to most of a project.
 * So a class that the text does not name keeps only what can be used after a dot.
 */
final class Stubs {
  private static final ModuleFinder JDK = ModuleFinder.ofSystem();

  private final Javac javac;
  private final SignatureReader reader = new SignatureReader(this::need);
  private final Outliner outliner;
  private final Purpose purpose;

  /** The methods and constructors whose real text the analysis has. */
  private final Set<Element> withText = new HashSet<>();

  private final Set<String> names = new HashSet<>();

  /** The names after a dot, and those that annotations, for-each and try leave unsaid. */
  private final Set<String> selected = new HashSet<>(Set.of("value", "iterator", "close"));

  private boolean anyDeclaresClasses;

  private final Set<TypeElement> needed = new LinkedHashSet<>();
  private final Set<TypeElement> pending = new LinkedHashSet<>();

  /** For each class, the names of the abstract methods that it or a subclass has to implement. */
  private final Map<TypeElement, Set<String>> required = new HashMap<>();

  /** Classes that a body names or lies in, with their supertypes. Only those have simple names. */
  private final Set<TypeElement> inScope = new HashSet<>();

  /** Classes whose constructor the stub of a subclass calls. */
  private final Set<TypeElement> extended = new HashSet<>();

  /** Classes whose methods may implement an interface of a subclass that a body declares. */
  private final Set<TypeElement> extensible = new HashSet<>();

  private final Map<TypeElement, Outline> outlines = new LinkedHashMap<>();
  private final Map<CompilationUnitTree, Set<String>> imports = new HashMap<>();
  private final NamedClasses.Guesses guesses = new NamedClasses.Guesses();
  private final Map<ClassRef, TypeElement> byName = new HashMap<>();
  private final Map<ModuleElement, Boolean> inJdk = new HashMap<>();

  /** What is compiled against the stubs. */
  enum Purpose {
    /** The coroutines themselves, which are therefore left out of the outlines. */
    ANALYSIS,
    /** Generated source, which needs the machines' superclasses in full. */
    TRIAL
  }

  Stubs(Javac javac, Map<CompilationUnitTree, List<UserMember>> units, Purpose purpose) {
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

  /** The class that a stub stands for, or null if it is the JDK's. */
  @Nullable TypeElement realClass(ClassRef name) {
    return byName.get(name);
  }

  /** An outline has none of an enum's constructors, but the text of a constant may call one. */
  List<Outline.Signature> constructorsOfEnum(TypeElement type) {
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(each -> !withText.contains(each))
        .map(each -> outliner.constructor(each, type))
        .toList();
  }

  Type read(TypeMirror type) {
    return reader.read(type);
  }

  private void needNamedClasses(CompilationUnitTree unit, List<UserMember> methods) {
    boolean mayExtend =
        purpose == Purpose.TRIAL
            || methods.stream().anyMatch(method -> method.names().declaresClasses());
    anyDeclaresClasses |= mayExtend;
    for (UserMember method : methods) {
      if (method.symbol() instanceof ExecutableElement) {
        withText.add(method.symbol());
      }
      names.addAll(method.names().all());
      selected.addAll(method.names().selected);
      TypeElement around = method.declaringClass();
      for (; around != null; around = Javac.enclosing(around)) {
        needInScope(around, purpose == Purpose.TRIAL);
      }
      if (method.isCoroutine()) {
        reader.read(method.returnType());
      } else if (method.symbol().getKind().isField()) {
        reader.read(method.symbol().asType());
      }
      if (!method.isCoroutine() && method.declaringClass().getKind() == ElementKind.ENUM) {
        // The classes in their signatures need stubs too.
        constructorsOfEnum(method.declaringClass());
      }
    }
    ModuleElement module = javac.elements().getModuleOf(methods.get(0).symbol());
    Optional.ofNullable(javac.elements().getTypeElement(module, "dev.coyield.Routine"))
        .ifPresent(this::need);
    if (purpose == Purpose.TRIAL) {
      for (String below : List.of("", ".generator", ".machine", ".save")) {
        PackageElement spi = javac.elements().getPackageElement(module, "dev.coyield.spi" + below);
        ElementFilter.typesIn(spi.getEnclosedElements()).forEach(this::need);
      }
    }
    NamedClasses named = new NamedClasses(javac, guesses, methods);
    named.classes.forEach(type -> needInScope(type, mayExtend));
    imports.put(unit, named.imports);
  }

  private void needInScope(TypeElement type, boolean mayExtend) {
    need(type);
    if ((mayExtend ? extensible : inScope).contains(type)) {
      return;
    }
    for (TypeElement ancestor : Javac.ancestry(type)) {
      boolean comesIntoScope = inScope.add(ancestor);
      if ((mayExtend && extensible.add(ancestor)) || comesIntoScope) {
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
        needInScope(member, anyDeclaresClasses);
      }
    }
    TypeElement superclass = javac.erasedClass(type.getSuperclass());
    if (superclass != null && extended.add(superclass)) {
      outlineAgain(superclass);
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
    if (purpose == Purpose.ANALYSIS && withText.contains(member)) {
      return false;
    }
    // A trial has to reach the bytecode, for which every stub must be free of errors.
    boolean isInScope = purpose == Purpose.TRIAL || inScope.contains(type);
    if (member.getKind() == ElementKind.CONSTRUCTOR) {
      return isInScope || extended.contains(type) || !canDoWithoutConstructors(type);
    }
    boolean isForMachines =
        purpose == Purpose.TRIAL
            && !Javac.isPrivate(member)
            && type.getQualifiedName()
                .toString()
                .matches("dev\\.coyield\\.((spi|engine)\\.([a-z]+\\.)?)?\\w+");
    boolean mayImplement =
        member.getKind() == ElementKind.METHOD
            && member.getModifiers().contains(Modifier.PUBLIC)
            && !Javac.isStatic(member)
            && (extensible.contains(type) || type.getKind() == ElementKind.RECORD);
    String name = member.getSimpleName().toString();
    return selected.contains(name)
        || (isInScope && names.contains(name))
        || requireNonNull(required.get(type)).contains(name)
        || mayImplement
        || isForMachines;
  }

  private boolean canDoWithoutConstructors(TypeElement type) {
    return Javac.isNamed(javac.erasedClass(type.getSuperclass()), "java.lang.Object");
  }
}
