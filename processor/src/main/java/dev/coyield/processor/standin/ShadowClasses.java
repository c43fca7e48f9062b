package dev.coyield.processor.standin;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Captured;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.LegalNames;
import dev.coyield.processor.analyse.Outliner;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.analyse.TypeWalk;
import dev.coyield.processor.check.Suspending;
import dev.coyield.processor.tree.ClassRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Decides which classes the generated source knows only through a shadow: a copy of the declaration
 * that the linker renames to the real class.
 *
 * <p>A private class needs one, and so do a class whose private constructor is used and a local
 * class that stays. From there it spreads to each class whose declaration would otherwise mix real
 * types and shadows.
 *
 * <p>A <em>barred</em> class is one that not even the owner can name, such as a library's private
 * enum. It gets a shadow where a value of it may be kept across a suspension. The JVM lets a field
 * have such a type, but refuses a cast to it.
 */
public final class ShadowClasses {
  private final Javac javac;
  private final TypeElement owner;
  private final Set<String> usedNames;
  private final Set<Element> usedMembers = new LinkedHashSet<>();
  private final Set<TypeElement> seen = new LinkedHashSet<>();
  private final Set<TypeElement> shadowed = new LinkedHashSet<>();

  /** The member types that a machine inherits, which hide their namesakes in the package. */
  private final Set<String> inheritedByMachines;

  private final Predicate<ClassRef> isAuxiliary;
  private final StayingClasses staying;

  /** The classes around the coroutines and blocks. */
  private final Set<TypeElement> hosts = new HashSet<>();

  /** Classes that the generated source extends, implements with a lambda, or takes apart. */
  private final Set<TypeElement> extended = new HashSet<>();

  public ShadowClasses(
      Javac javac, TypeElement owner, List<ScratchMethod> methods, Set<String> usedNames) {
    this.javac = javac;
    this.owner = owner;
    this.usedNames = new HashSet<>(usedNames);
    this.staying = new StayingClasses(javac, methods);
    methods.forEach(method -> hosts.addAll(new Providers(javac).around(method.path())));
    this.inheritedByMachines = methods.get(0).typesOfMachines();
    this.isAuxiliary = methods.get(0).isAuxiliary();
    Set<TypeMirror> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    for (TypeElement type = owner; type != null; type = Javac.outer(type)) {
      TypeWalk.forEachClass(type.asType(), visited, this::use);
    }
    for (ScratchMethod method : methods) {
      method.forEachInMachine(path -> scan(path, visited));
      if (method.isBlock()) {
        Captured captures = Captured.ofBlock(method.path(), method.layout(), javac);
        Stream.of(
                captures.instances(),
                captures.variables(),
                new Providers(javac).typeParametersAt(method.path()))
            .<Element>flatMap(List::stream)
            .forEach(each -> TypeWalk.forEachClass(each.asType(), visited, this::use));
      }
    }
    Set<TypeElement> barred = barredInSignatures();
    if (!barred.isEmpty()) {
      methods.forEach(method -> shadowThoseKept(barred, method));
    }
    while (!shadowed.isEmpty() && spread()) {
      // Each round can only add classes.
    }
  }

  public boolean has(TypeElement type) {
    return shadowed.contains(type);
  }

  /** Whether the class is declared in a body, and a machine has a copy of that declaration. */
  public boolean isCopied(TypeElement type) {
    return Javac.isLocal(type) && !staying.has(type);
  }

  public StayingClasses staying() {
    return staying;
  }

  public Set<TypeElement> all() {
    return shadowed;
  }

  /** Every class that the coroutines touch, whether or not their text names it. */
  public Set<TypeElement> seen() {
    return seen;
  }

  public Set<Element> usedMembers() {
    return usedMembers;
  }

  /** Whether a shadow needs this field or method. */
  public boolean keeps(Element member) {
    if (member.getKind() == ElementKind.CONSTRUCTOR) {
      return true;
    }
    return Javac.isPrivate(member)
        ? usedMembers.contains(member)
        : usedNames.contains(member.getSimpleName().toString());
  }

  public boolean appearIn(TypeMirror type) {
    List<TypeElement> classes = new ArrayList<>();
    if (!shadowed.isEmpty()) {
      TypeWalk.forEachClass(type, classes::add);
    }
    return classes.stream().anyMatch(shadowed::contains);
  }

  /** Whether not even the owner can name the class, so that no code may cast to it. */
  public boolean isBarred(@Nullable TypeElement type) {
    return type != null && !Javac.isLocal(type) && !isAccessible(type) && !onlyOwnerCanName(type);
  }

  /** Whether the generated class can name the real one. */
  public boolean isAccessible(TypeElement type) {
    if (staying.has(type)) {
      return false;
    }
    TypeElement enclosing = Javac.enclosing(type);
    boolean visible =
        type.getModifiers().contains(Modifier.PUBLIC)
            ? isExported(type)
            : !Javac.isPrivate(type) && javac.inSamePackage(type, owner);
    return visible
        && !LegalNames.isEscaped(javac.nameOf(type).canonicalName())
        && (enclosing == null ? !isUnnameable(type) : isAccessible(enclosing));
  }

  /** Naming a class that lies in the file of another would draw a warning. */
  private boolean isUnnameable(TypeElement topLevel) {
    return javac.inSamePackage(topLevel, owner)
        && (inheritedByMachines.contains(topLevel.getSimpleName().toString())
            || isAuxiliary.test(javac.nameOf(topLevel)));
  }

  private boolean isExported(TypeElement type) {
    // The JDK exports every such package, and its list of exports is long.
    ModuleElement module =
        javac.packageOf(type).startsWith("java.") ? null : javac.elements().getModuleOf(type);
    return module == null
        || module.isUnnamed()
        || ElementFilter.exportsIn(module.getDirectives()).stream()
            .anyMatch(
                each ->
                    each.getTargetModules() == null
                        && javac.inSamePackage(each.getPackage(), type));
  }

  private void scan(TreePath path, Set<TypeMirror> visited) {
    Tree tree = path.getLeaf();
    TypeMirror type = javac.trees().getTypeMirror(path);
    if (type != null) {
      TypeWalk.forEachClass(type, visited, this::use);
    }
    boolean implemented =
        tree instanceof ClassTree
            || tree instanceof LambdaExpressionTree
            || tree instanceof MemberReferenceTree
            || tree.getKind().name().equals("DECONSTRUCTION_PATTERN");
    if (implemented
        && type != null
        && javac.types().asElement(type) instanceof TypeElement element) {
      extend(element);
    }
    Element member = tree instanceof ExpressionTree ? javac.element(path) : null;
    if (member == null
        || !(member instanceof ExecutableElement || member.getKind().isField())
        || !(member.getEnclosingElement() instanceof TypeElement declaring)
        || isCopied(declaring)) {
      return;
    }
    usedMembers.add(member);
    use(declaring);
    TypeWalk.forEachClass(member.asType(), visited, this::use);
    if (member.getKind() == ElementKind.CONSTRUCTOR && Javac.isPrivate(member)) {
      shadowed.add(declaring);
    }
  }

  /**
   * Any other barred class is only a common superclass that javac inferred, and need not be kept.
   */
  private Set<TypeElement> barredInSignatures() {
    Set<TypeElement> classes = new HashSet<>();
    Set<TypeMirror> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    usedMembers.forEach(member -> TypeWalk.forEachClass(member.asType(), visited, classes::add));
    classes.removeIf(type -> !isBarred(type));
    return classes;
  }

  private void shadowThoseKept(Set<TypeElement> barred, ScratchMethod method) {
    Set<Tree> suspending = Suspending.treesIn(method.path(), javac);
    Set<TypeElement> kept = new LinkedHashSet<>();
    TreeWalk.walk(
        method.path(),
        path -> {
          Tree tree = path.getLeaf();
          TypeMirror type = javac.trees().getTypeMirror(path);
          if (type != null && mayBeKept(path, suspending)) {
            // Among type arguments, `var` can keep it. But a choice is declared without a value.
            boolean isChoice =
                tree instanceof ConditionalExpressionTree || tree instanceof SwitchExpressionTree;
            if (isChoice && suspending.contains(tree)) {
              TypeWalk.forEachClass(type, kept::add);
            } else if (!javac.needsCast(path)) {
              Optional.ofNullable(javac.erasedClass(type)).ifPresent(kept::add);
            }
          }
          return path == method.path() || !TreeWalk.isClosure(tree);
        });
    kept.retainAll(barred);
    shadowed.addAll(kept);
  }

  private static boolean mayBeKept(TreePath path, Set<Tree> suspending) {
    TreePath user = path.getParentPath();
    if (user.getLeaf() instanceof ArrayAccessTree) {
      user = user.getParentPath();
    }
    return path.getLeaf() instanceof VariableTree
        || (path.getLeaf() instanceof ExpressionTree && suspending.contains(user.getLeaf()));
  }

  private void use(TypeElement type) {
    if (Javac.isEnumBody(type)) {
      use(Javac.directSupertypes(type).get(0));
    } else if (!isCopied(type) && seen.add(type) && (staying.has(type) || onlyOwnerCanName(type))) {
      shadowed.add(type);
    }
  }

  /** Whether the owner can name the class, although the generated class cannot. */
  private boolean onlyOwnerCanName(TypeElement type) {
    if (isAccessible(type) || LegalNames.isEscaped(javac.nameOf(type).canonicalName())) {
      return false;
    }
    TypeElement enclosing = Javac.enclosing(type);
    if (enclosing == null || isUnnameable(Javac.topLevel(type))) {
      return isUnnameable(Javac.topLevel(type));
    }
    boolean inherited =
        type.getModifiers().contains(Modifier.PROTECTED)
            && hosts.stream().anyMatch(each -> javac.isSubclass(each.asType(), enclosing));
    return inherited
        || Javac.topLevel(type).equals(Javac.topLevel(owner))
        || (type.getModifiers().contains(Modifier.PUBLIC)
            && (onlyOwnerCanName(enclosing)
                || usedNames.contains(type.getSimpleName().toString())));
  }

  private void extend(TypeElement type) {
    Javac.ancestry(type).stream().filter(each -> !isCopied(each)).forEach(extended::add);
  }

  private boolean spread() {
    int before = shadowed.size() + seen.size() + usedNames.size();
    Set<TypeMirror> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    for (TypeElement type : List.copyOf(shadowed)) {
      extend(type);
      usedNames.addAll(Outliner.abstractNames(type));
      Stream<TypeMirror> members =
          type.getEnclosedElements().stream()
              .filter(each -> !(each instanceof TypeElement))
              .filter(each -> keeps(each) || each instanceof RecordComponentElement)
              .map(Element::asType);
      Stream.of(
              header(type),
              type.getPermittedSubclasses().stream(),
              members,
              staying.capturedTypes(type).stream())
          .<TypeMirror>flatMap(each -> each)
          .forEach(each -> TypeWalk.forEachClass(each, visited, this::nameInShadow));
      Javac.directSupertypes(type).stream()
          .filter(each -> isClosedTo(each, type))
          .forEach(shadowed::add);
    }
    // A view can have any member but a constructor, and has to name the member's class.
    for (Element member : usedMembers) {
      if ((member.getKind() == ElementKind.CONSTRUCTOR || !isAccessible(Javac.classOf(member)))
          && !Javac.isEnumBody(Javac.classOf(member))
          && appearIn(member.asType())) {
        shadowed.add(Javac.classOf(member));
      }
    }
    for (TypeElement type : List.copyOf(seen)) {
      seen.addAll(Javac.ancestry(type));
      if (header(type).anyMatch(this::appearIn)
          || (extended.contains(type) && passesOnAShadow(type))) {
        shadowed.add(type);
      }
    }
    return shadowed.size() + seen.size() + usedNames.size() > before;
  }

  private void nameInShadow(TypeElement named) {
    TypeElement type = Javac.isEnumBody(named) ? Javac.directSupertypes(named).get(0) : named;
    seen.add(type);
    if (!isAccessible(type)) {
      shadowed.add(type);
    }
  }

  /** The types that a class's declaration names before its body, and its enclosing instance's. */
  private static Stream<TypeMirror> header(TypeElement type) {
    return Stream.concat(
        Stream.of(type.asType(), type.getSuperclass()), type.getInterfaces().stream());
  }

  /** Whether a shadow could not extend the real class. */
  private boolean isClosedTo(TypeElement parent, TypeElement child) {
    Outliner outliner = new Outliner(javac, new SignatureReader(javac::nameOf));
    return parent.getModifiers().contains(Modifier.SEALED)
        || (parent.getKind() == ElementKind.CLASS
            && child.getKind() == ElementKind.CLASS
            && ElementFilter.constructorsIn(parent.getEnclosedElements()).stream()
                .noneMatch(each -> outliner.isCallable(each, owner)));
  }

  private boolean passesOnAShadow(TypeElement type) {
    return type.getEnclosedElements().stream()
        .filter(
            each ->
                !(each instanceof TypeElement) && !Javac.isPrivate(each) && !Javac.isStatic(each))
        .filter(each -> !each.getKind().isField() || usedMembers.contains(each))
        .filter(
            each ->
                keeps(each)
                    || each.getKind() != ElementKind.METHOD
                    || each.getModifiers().contains(Modifier.ABSTRACT))
        .anyMatch(each -> appearIn(each.asType()));
  }
}
