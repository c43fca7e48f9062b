package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Outline;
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

/**
 * Assembles the scratch sources: one for each top-level class, with the text of the given members.
 */
final class StubPrinter {
  private final Javac user;
  private final Stubs stubs;
  private final Map<Element, List<TypeElement>> members = new HashMap<>();
  private final Map<TypeElement, List<UserMember>> withText = new HashMap<>();
  private final Map<TypeElement, CompilationUnitTree> units = new HashMap<>();

  StubPrinter(Javac user, Stubs stubs, Map<CompilationUnitTree, List<UserMember>> byUnit) {
    this.user = user;
    this.stubs = stubs;
    for (TypeElement type : stubs.outlines().keySet()) {
      members.computeIfAbsent(type.getEnclosingElement(), key -> new ArrayList<>()).add(type);
    }
    for (List<UserMember> methods : byUnit.values()) {
      for (UserMember method : methods) {
        TypeElement owner = method.declaringClass();
        withText.computeIfAbsent(owner, key -> new ArrayList<>()).add(method);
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
    Outline outline = requireNonNull(stubs.outlines().get(type));
    List<UserMember> withText = new ArrayList<>(this.withText.getOrDefault(type, List.of()));
    source.append(StubText.opening(outline));
    if (type.getKind() == ElementKind.ENUM) {
      printConstants(type, outline, withText, usersFile, source);
    }
    source.append(StubText.members(outline));
    members.getOrDefault(type, List.of()).forEach(member -> print(member, usersFile, source));
    withText.forEach(member -> print(member, usersFile, source));
    source.append("}\n");
  }

  /** Takes the constants that it prints out of {@code withText}. */
  private void printConstants(
      TypeElement type,
      Outline outline,
      List<UserMember> withText,
      String usersFile,
      ScratchSource source) {
    Map<String, UserMember> hosts = new HashMap<>();
    for (UserMember member : withText) {
      if (member.symbol().getKind() == ElementKind.ENUM_CONSTANT) {
        hosts.put(member.symbol().getSimpleName().toString(), member);
      }
    }
    for (String constant : outline.enumConstants()) {
      UserMember host = hosts.get(constant);
      if (host == null) {
        source.append(constant);
      } else {
        source.appendHost(host, "", host.tree(), usersFile, positions());
      }
      source.append(",\n");
    }
    source.append(";\n");
    if (withText.stream().anyMatch(member -> !member.isCoroutine())) {
      stubs
          .constructorsOfEnum(type)
          .forEach(each -> source.append(StubText.method(each, outline.name())));
    }
    withText.removeAll(hosts.values());
  }

  private void print(UserMember member, String usersFile, ScratchSource source) {
    if (member.isCoroutine()) {
      source.appendMethod(member, usersFile, elementType(member), positions());
    } else if (member.tree() instanceof VariableTree field) {
      Code head =
          Code.of(
              Javac.isStatic(member.symbol()) ? "static " : "",
              stubs.read(member.symbol().asType()),
              " " + field.getName() + "$coyield = ");
      source.appendHost(
          member, StubText.code(head), field.getInitializer(), usersFile, positions());
      source.append(";\n");
    } else {
      source.appendHost(member, "", member.tree(), usersFile, positions());
      source.append("\n");
    }
  }

  private SourcePositions positions() {
    return user.trees().getSourcePositions();
  }

  private @Nullable Type elementType(UserMember method) {
    TypeMirror returnType = method.returnType();
    CoroutineKind kind = method.kind();
    if (kind.hasResult()) {
      return null;
    }
    TypeMirror element = kind.elementOf(returnType, user.types());
    return element == null ? KnownTypes.OBJECT : stubs.read(element);
  }
}
