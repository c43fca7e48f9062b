package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Type;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Assembles the scratch sources: one for each top-level class, with the given coroutines' text. */
final class StubPrinter {
  private final Javac user;
  private final Stubs stubs;
  private final Map<Element, List<TypeElement>> members = new HashMap<>();
  private final Map<TypeElement, List<UserMethod>> coroutines = new HashMap<>();
  private final Map<TypeElement, CompilationUnitTree> units = new HashMap<>();

  StubPrinter(Javac user, Stubs stubs, Map<CompilationUnitTree, List<UserMethod>> byUnit) {
    this.user = user;
    this.stubs = stubs;
    for (TypeElement type : stubs.outlines().keySet()) {
      members.computeIfAbsent(type.getEnclosingElement(), key -> new ArrayList<>()).add(type);
    }
    for (List<UserMethod> methods : byUnit.values()) {
      for (UserMethod method : methods) {
        TypeElement owner = Javac.classOf(method.element());
        coroutines.computeIfAbsent(owner, key -> new ArrayList<>()).add(method);
        units.put(Javac.topLevel(owner), method.unit());
      }
    }
  }

  List<ScratchSource> print() throws IOException {
    List<ScratchSource> sources = new ArrayList<>();
    for (TypeElement type : stubs.outlines().keySet()) {
      if (type.getNestingKind() == NestingKind.TOP_LEVEL) {
        ClassRef name = user.nameOf(type);
        ScratchSource source = new ScratchSource(name);
        source.append(name.packageName().isEmpty() ? "" : "package " + name.packageName() + ";\n");
        CompilationUnitTree unit = units.get(type);
        if (unit != null) {
          stubs.importsOf(unit).forEach(line -> source.append(line + "\n"));
        }
        print(
            type, unit == null ? "" : unit.getSourceFile().getCharContent(true).toString(), source);
        sources.add(source);
      }
    }
    return sources;
  }

  private void print(TypeElement type, String usersFile, ScratchSource source) {
    java.lang.annotation.Target target =
        type.getKind() == ElementKind.ANNOTATION_TYPE
            ? type.getAnnotation(java.lang.annotation.Target.class)
            : null;
    if (target != null) {
      source.append(
          Stream.of(target.value())
              .map(each -> ElementType.class.getName() + "." + each)
              .collect(joining(", ", "@java.lang.annotation.Target({", "}) ")));
    }
    source.append(StubText.opening(requireNonNull(stubs.outlines().get(type))));
    members.getOrDefault(type, List.of()).forEach(member -> print(member, usersFile, source));
    for (UserMethod method : coroutines.getOrDefault(type, List.of())) {
      source.appendMethod(
          method, usersFile, elementType(method), user.trees().getSourcePositions());
    }
    source.append("}\n");
  }

  private @Nullable Type elementType(UserMethod method) {
    TypeMirror returnType = method.element().getReturnType();
    CoroutineKind kind = requireNonNull(CoroutineKind.of(returnType));
    if (kind.hasResult()) {
      return null;
    }
    TypeMirror element = kind.elementOf(returnType, user.types());
    return element == null ? KnownTypes.OBJECT : stubs.read(element);
  }
}
