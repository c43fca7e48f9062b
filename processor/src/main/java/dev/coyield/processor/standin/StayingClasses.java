package dev.coyield.processor.standin;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.analyse.Captured;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Layout;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.TypeWalk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/**
 * The local classes that stay where javac compiles them (see {@link Layout}). The shadow of one is
 * a static class, so it declares what the real one takes from the code around it.
 *
 * <pre>{@code
 * <T> void shop(int tax) {                     static class Purse<T> {
 *   class Purse { T item; int sum = tax; }  →    Purse(Shop outer, int tax) { ... }
 * }                                            }
 * }</pre>
 */
public final class StayingClasses {
  private final Javac javac;
  private final Map<TypeElement, Layout> layouts = new HashMap<>();
  private final Map<TypeElement, Captured> captures = new HashMap<>();
  private final Map<TypeElement, List<TypeParameterElement>> borrowed = new HashMap<>();

  public StayingClasses(Javac javac, List<ScratchMethod> methods) {
    this.javac = javac;
    for (Layout layout : methods.stream().map(ScratchMethod::layout).distinct().toList()) {
      layout.classes().keySet().stream()
          .filter(layout::stays)
          .forEach(type -> layouts.put(type, layout));
    }
  }

  public boolean has(TypeElement type) {
    return layouts.containsKey(type);
  }

  /** What its constructors take before the declared parameters. It is empty for any other class. */
  public Captured capturesOf(TypeElement type) {
    Layout layout = layouts.get(type);
    return layout == null
        ? new Captured(List.of(), List.of(), List.of())
        : captures.computeIfAbsent(type, key -> Captured.ofClass(type, layout, javac));
  }

  /** The erased types of those parameters. */
  List<TypeMirror> capturedTypes(TypeElement type) {
    Captured taken = capturesOf(type);
    return Stream.concat(taken.instances().stream(), taken.variables().stream())
        .map(each -> javac.types().erasure(each.asType()))
        .toList();
  }

  /** The type parameters from around a local class that its declaration mentions. */
  public List<TypeParameterElement> borrowedBy(TypeElement type) {
    Layout layout = layouts.get(type);
    if (layout == null || Javac.enclosing(type) != null) {
      return List.of();
    }
    return borrowed.computeIfAbsent(
        type,
        key -> {
          Set<Element> mentioned = new HashSet<>();
          addMentions(type, Collections.newSetFromMap(new IdentityHashMap<>()), mentioned);
          return new Providers(javac)
              .typeParametersAt(requireNonNull(layout.classes().get(type))).stream()
                  .filter(mentioned::contains)
                  .toList();
        });
  }

  private void addMentions(TypeElement type, Set<TypeMirror> visited, Set<Element> mentioned) {
    if (!has(type) || !mentioned.add(type)) {
      return;
    }
    List<TypeMirror> parts = new ArrayList<>(List.of(type.asType(), type.getSuperclass()));
    parts.addAll(type.getInterfaces());
    type.getEnclosedElements().forEach(member -> parts.add(member.asType()));
    for (TypeMirror part : parts) {
      TypeWalk.forEach(
          part,
          visited,
          each -> {
            if (each.getKind() == TypeKind.TYPEVAR) {
              mentioned.add(((TypeVariable) each).asElement());
            } else if (each.getKind() == TypeKind.DECLARED) {
              addMentions((TypeElement) ((DeclaredType) each).asElement(), visited, mentioned);
            }
          });
    }
  }
}
