package dev.coyield.processor.bind;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.KnownTypes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** The names in and around one owner's coroutines, which generated names have to get along with. */
public final class UsersNames {

  private final Javac javac;
  private final ShadowClasses shadows;
  private final Function<ClassRef, List<? extends Element>> realMembers;
  private final Set<String> reserved = new HashSet<>();
  private final Set<String> hiding = new TreeSet<>();
  private final Set<String> inheritedByShadows = new HashSet<>();
  private final Set<String> unqualifiable = new HashSet<>();
  private final Set<String> generatedClasses = new HashSet<>();

  public UsersNames(
      Javac javac,
      TypeElement owner,
      List<ScratchMethod> methods,
      Set<String> written,
      ShadowClasses shadows) {
    this.javac = javac;
    this.shadows = shadows;
    this.realMembers = methods.get(0).realMembers();
    reserved.addAll(written);
    hiding.addAll(methods.get(0).typesOfMachines());
    for (ScratchMethod method : methods) {
      method.forEachInMachine(this::noteDeclaration);
      if (method.isBlock()) {
        for (Element each : new Providers(javac).typeParametersAt(method.path())) {
          hiding.add(nameOf(each));
          unqualifiable.add(nameOf(each));
        }
      }
    }
    for (TypeElement shadow : shadows.all()) {
      Javac.ancestry(shadow).stream()
          .filter(ancestor -> !shadows.has(ancestor))
          .flatMap(this::membersOf)
          .filter(member -> member instanceof TypeElement && !Javac.isPrivate(member))
          .forEach(member -> inheritedByShadows.add(nameOf(member)));
      // The bodies of a shadow's methods name classes, which its fields could obscure.
      visibleIn(shadow)
          .filter(member -> member.getKind().isField())
          .map(UsersNames::nameOf)
          .filter(
              name ->
                  KnownTypes.QUALIFIERS.stream().anyMatch(each -> each.simpleName().equals(name)))
          .forEach(hiding::add);
    }
    hiding.addAll(inheritedByShadows);
    Javac.typeParametersInScope(owner).forEach(each -> hiding.add(nameOf(each)));
    unqualifiable.addAll(javac.nameOf(owner).names());
    Javac.typeParametersInScope(owner).forEach(each -> unqualifiable.add(nameOf(each)));
    topLevelClasses()
        .filter(name -> name.packageName().isEmpty())
        .forEach(name -> unqualifiable.add(name.simpleName()));
    reserved.addAll(unqualifiable);
    reserved.addAll(inheritedByShadows);
    hiding.removeIf(name -> !SourceVersion.isIdentifier(name));
  }

  /** Inside a class of the body, its members hide other names, also those that it never uses. */
  private void noteDeclaration(TreePath path) {
    if (path.getLeaf() instanceof TypeParameterTree parameter) {
      hiding.add(parameter.getName().toString());
    } else if (path.getLeaf() instanceof ClassTree
        && javac.element(path) instanceof TypeElement type) {
      hiding.add(nameOf(type));
      for (Element member : visibleIn(type).toList()) {
        reserved.add(nameOf(member));
        if (!(member instanceof ExecutableElement)) {
          hiding.add(nameOf(member));
        }
      }
    }
  }

  private Stream<Element> visibleIn(TypeElement type) {
    return Javac.ancestry(type).stream()
        .flatMap(this::membersOf)
        .filter(member -> !Javac.isPrivate(member) || type.equals(member.getEnclosingElement()));
  }

  private Stream<Element> membersOf(TypeElement type) {
    return Stream.concat(
        type.getEnclosedElements().stream(),
        Javac.isLocal(type) ? Stream.empty() : realMembers.apply(javac.nameOf(type)).stream());
  }

  /** The names that no generated variable, method or stand-in may have. */
  public Set<String> reserved() {
    return reserved;
  }

  /** The simple names that mean something else in some part of the generated file. */
  public Set<String> hiding() {
    return hiding;
  }

  /** The member classes that would hide a shadow of the same name. */
  public Set<String> inheritedByShadows() {
    return inheritedByShadows;
  }

  /** Whether a generated class of this name would hide something that has no longer name. */
  public boolean isUnqualifiable(String name) {
    return unqualifiable.contains(name);
  }

  /** Says that the generated file declares a class, so that others of its name get qualified. */
  public void hideBehind(String generated) {
    generatedClasses.add(generated);
    hiding.add(generated);
  }

  /** The types that the body declares or inherits, which hide a type parameter or a machine. */
  public Set<String> typesDeclaredIn(ScratchMethod method) {
    Set<String> names = new HashSet<>();
    if (!method.declaresClasses()) {
      return names;
    }
    TreeWalk.forEach(
        method.code(),
        path -> {
          if (path.getLeaf() instanceof TypeParameterTree parameter) {
            names.add(parameter.getName().toString());
          } else if (path.getLeaf() instanceof ClassTree
              && javac.element(path) instanceof TypeElement type) {
            names.add(nameOf(type));
            visibleIn(type)
                .filter(TypeElement.class::isInstance)
                .forEach(each -> names.add(nameOf(each)));
          }
        });
    return names;
  }

  /** The names that qualified names may start with, which a variable would obscure. */
  public Set<String> qualifiers() {
    Set<ClassRef> classes =
        Stream.concat(KnownTypes.QUALIFIERS.stream(), topLevelClasses())
            .collect(Collectors.toSet());
    Map<String, Long> uses =
        classes.stream()
            .collect(Collectors.groupingBy(ClassRef::simpleName, Collectors.counting()));
    Set<String> qualifiers = new HashSet<>(uses.keySet());
    qualifiers.addAll(generatedClasses);
    // JavaPoet writes a nested class in full if its own name is hidden.
    Stream.concat(classes.stream(), seenClasses())
        .filter(
            name ->
                hiding.contains(name.simpleName()) || uses.getOrDefault(name.simpleName(), 0L) > 1)
        .forEach(name -> qualifiers.add(name.canonicalName().replaceFirst("\\..*", "")));
    return qualifiers;
  }

  private Stream<ClassRef> topLevelClasses() {
    return seenClasses().map(ClassRef::topLevel);
  }

  private Stream<ClassRef> seenClasses() {
    return shadows.seen().stream().filter(type -> !Javac.isLocal(type)).map(javac::nameOf);
  }

  private static String nameOf(Element element) {
    return element.getSimpleName().toString();
  }
}
