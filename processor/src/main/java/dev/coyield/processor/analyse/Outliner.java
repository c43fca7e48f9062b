package dev.coyield.processor.analyse;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Outline;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Describes classes without their code, for stubs and for stand-ins. */
public final class Outliner {
  private static final Set<Modifier> ACCESS =
      Set.of(Modifier.PUBLIC, Modifier.PROTECTED, Modifier.PRIVATE);

  private final Javac javac;
  private final SignatureReader reader;

  private final Function<TypeElement, List<Outline.Parameter>> captures;

  public Outliner(Javac javac, SignatureReader reader) {
    this(javac, reader, type -> List.of());
  }

  /** Each constructor of a class takes its {@code captures} before the declared parameters. */
  public Outliner(
      Javac javac,
      SignatureReader reader,
      Function<TypeElement, List<Outline.Parameter>> captures) {
    this.captures = captures;
    this.javac = javac;
    this.reader = reader;
  }

  /** Outlines a class with the constructors, fields and methods that are kept. */
  public Outline outline(TypeElement type, Predicate<Element> keep) {
    ElementKind kind = type.getKind();
    List<String> constants = new ArrayList<>();
    List<Outline.Field> fields = new ArrayList<>();
    List<Outline.Signature> methods = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      boolean wanted = keep.test(member);
      boolean kept =
          wanted && !isImplicit(member, kind) && SourceVersion.isName(member.getSimpleName());
      if (wanted && member.getKind() == ElementKind.CONSTRUCTOR && kind != ElementKind.ENUM) {
        methods.add(constructor((ExecutableElement) member, type));
      } else if (member.getKind() == ElementKind.ENUM_CONSTANT) {
        constants.add(LegalNames.of(member.getSimpleName()));
      } else if (kept && member.getKind() == ElementKind.FIELD) {
        fields.add(field((VariableElement) member, member.asType(), member.getModifiers()));
      } else if (kept && member.getKind() == ElementKind.METHOD) {
        methods.add(method((ExecutableElement) member, type, modifiersOf(member, kind)));
      }
    }
    boolean extendsClass =
        kind == ElementKind.CLASS && type.getSuperclass().getKind() != TypeKind.NONE;
    return new Outline(
        kind,
        modifiersOf(type, kind),
        LegalNames.ofType(type.getSimpleName()),
        reader.typeParameters(reader.typeParametersOf(type)),
        extendsClass ? reader.read(type.getSuperclass()) : null,
        kind == ElementKind.ANNOTATION_TYPE ? List.of() : reader.readAll(type.getInterfaces()),
        kind == ElementKind.ENUM
            ? List.of()
            : reader.readAll(
                type.getPermittedSubclasses().stream().map(javac.types()::erasure).toList()),
        constants,
        kind == ElementKind.RECORD ? recordHeader(type) : null,
        fields,
        methods);
  }

  /** The names of the abstract methods that the class declares or inherits. */
  public static Set<String> abstractNames(TypeElement type) {
    return Javac.ancestry(type).stream()
        .flatMap(each -> ElementFilter.methodsIn(each.getEnclosedElements()).stream())
        .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
        .map(method -> method.getSimpleName().toString())
        .collect(Collectors.toSet());
  }

  /** The interface methods that only an enum's constants implement. An outline has no bodies. */
  public List<ExecutableElement> leftToEnumConstants(TypeElement type) {
    if (type.getKind() != ElementKind.ENUM || type.getInterfaces().isEmpty()) {
      return List.of();
    }
    List<ExecutableElement> all = ElementFilter.methodsIn(javac.elements().getAllMembers(type));
    return all.stream()
        .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
        .filter(method -> Javac.classOf(method).getKind().isInterface())
        .filter(
            method ->
                all.stream().noneMatch(other -> javac.elements().overrides(other, method, type)))
        .toList();
  }

  private static boolean isImplicit(Element member, ElementKind container) {
    if (container == ElementKind.RECORD) {
      return member.getKind() == ElementKind.FIELD && !Javac.isStatic(member);
    }
    return container == ElementKind.ENUM
        && member.getKind() == ElementKind.METHOD
        && Set.of("values()", "valueOf(java.lang.String)").contains(member.toString());
  }

  private static Set<Modifier> modifiersOf(Element element, ElementKind container) {
    Set<Modifier> modifiers = new TreeSet<>(element.getModifiers());
    modifiers.removeAll(Set.of(Modifier.NATIVE, Modifier.SYNCHRONIZED, Modifier.STRICTFP));
    if (container == ElementKind.ENUM) {
      modifiers.remove(Modifier.ABSTRACT);
    }
    if (element instanceof TypeElement && container != ElementKind.CLASS) {
      modifiers.removeAll(Set.of(Modifier.ABSTRACT, Modifier.FINAL, Modifier.STATIC));
      if (container == ElementKind.ENUM) {
        modifiers.remove(Modifier.SEALED);
      }
    }
    // A class file does not record that its class is non-sealed.
    if (element instanceof TypeElement type
        && (container == ElementKind.CLASS || container == ElementKind.INTERFACE)
        && Collections.disjoint(modifiers, Set.of(Modifier.SEALED, Modifier.FINAL))
        && Javac.directSupertypes(type).stream()
            .anyMatch(parent -> parent.getModifiers().contains(Modifier.SEALED))) {
      modifiers.add(Modifier.NON_SEALED);
    }
    return modifiers;
  }

  /** A field. Only a constant may get an initialiser that is one. */
  public Outline.Field field(VariableElement field, TypeMirror type, Set<Modifier> modifiers) {
    Set<Modifier> kept = new TreeSet<>(modifiers);
    Type spelled = reader.read(type);
    Object constant = field.getConstantValue();
    Code value = null;
    if (constant != null) {
      value = Code.of(javac.elements().getConstantExpression(constant));
    } else if (kept.contains(Modifier.FINAL) && !type.getKind().isPrimitive()) {
      value = Code.of("null");
    } else if (Javac.classOf(field).getKind().isInterface()) {
      value = Code.of("(", spelled, ") (", KnownTypes.OBJECT, ") null");
    } else {
      kept.remove(Modifier.FINAL);
    }
    return new Outline.Field(kept, spelled, field.getSimpleName().toString(), value);
  }

  /** A method as a member of the class, which may have inherited it. */
  public Outline.Signature method(
      ExecutableElement method, TypeElement in, Set<Modifier> modifiers) {
    ExecutableType type = (ExecutableType) typeIn(method, in);
    if (!Javac.classOf(method).equals(in)) {
      // Its type parameters must not hide those of the heir, which now appear in its signature.
      for (TypeVariable variable : type.getTypeVariables()) {
        reader.rename(variable.asElement(), variable.asElement().getSimpleName() + "_");
      }
    }
    return signature(method, type, modifiers, parameters(method.getParameters(), type), null);
  }

  /** The member's type as the class sees it. */
  public TypeMirror typeIn(Element member, TypeElement in) {
    return Javac.classOf(member).equals(in)
        ? member.asType()
        : javac.types().asMemberOf((DeclaredType) in.asType(), member);
  }

  Outline.Signature constructor(ExecutableElement constructor, TypeElement type) {
    ExecutableType signature = (ExecutableType) constructor.asType();
    boolean isCanonical = constructor.equals(canonical(type));
    Code delegation = null;
    if (type.getKind() == ElementKind.CLASS) {
      delegation = superCall(type);
    } else if (type.getKind() == ElementKind.RECORD && !isCanonical) {
      delegation =
          Code.of("this(", defaults(type.getRecordComponents().stream().map(Element::asType)), ")");
    }
    Set<Modifier> modifiers = new TreeSet<>(constructor.getModifiers());
    modifiers.retainAll(ACCESS);
    List<? extends Element> names =
        isCanonical ? type.getRecordComponents() : constructor.getParameters();
    List<Outline.Parameter> parameters = new ArrayList<>(captures.apply(type));
    parameters.addAll(parameters(names, signature));
    return signature(constructor, signature, modifiers, parameters, delegation);
  }

  private @Nullable ExecutableElement canonical(TypeElement type) {
    if (type.getKind() != ElementKind.RECORD) {
      return null;
    }
    List<String> components = erasures(type.getRecordComponents());
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> erasures(constructor.getParameters()).equals(components))
        .findFirst()
        .orElse(null);
  }

  private List<String> erasures(List<? extends Element> variables) {
    return variables.stream()
        .map(each -> reader.read(javac.types().erasure(each.asType())).toString())
        .toList();
  }

  private Outline.Signature recordHeader(TypeElement type) {
    ExecutableElement canonical = canonical(type);
    List<Outline.Parameter> components =
        type.getRecordComponents().stream()
            .map(
                each ->
                    new Outline.Parameter(
                        reader.read(each.asType()), LegalNames.of(each.getSimpleName())))
            .toList();
    boolean varargs = canonical != null && canonical.isVarArgs();
    return new Outline.Signature(
        Set.of(), List.of(), null, "", components, varargs, List.of(), null);
  }

  /** A call of the superclass's most harmless constructor, or null if the implicit one does. */
  private @Nullable Code superCall(TypeElement type) {
    if (type.getSuperclass().getKind() != TypeKind.DECLARED) {
      return null;
    }
    DeclaredType parent = (DeclaredType) type.getSuperclass();
    ExecutableElement chosen =
        ElementFilter.constructorsIn(parent.asElement().getEnclosedElements()).stream()
            .min(
                Comparator.comparing((ExecutableElement each) -> !isCallable(each, type))
                    .thenComparing(each -> each.getThrownTypes().size())
                    .thenComparing(each -> each.getParameters().size()))
            .orElse(null);
    TypeElement superclass = (TypeElement) parent.asElement();
    boolean isInner = Javac.outer(superclass) != null;
    List<Code> arguments = new ArrayList<>();
    captures.apply(superclass).forEach(each -> arguments.add(each.type().defaultValue()));
    if (chosen == null || (chosen.getParameters().isEmpty() && arguments.isEmpty() && !isInner)) {
      return null;
    }
    TypeMirror signature = javac.types().asMemberOf(parent, chosen);
    if (!chosen.getTypeParameters().isEmpty()) {
      signature = javac.types().erasure(signature);
    }
    Code outer = isInner ? Code.of("(", outerOf(parent).defaultValue(), ").") : Code.EMPTY;
    ((ExecutableType) signature)
        .getParameterTypes()
        .forEach(each -> arguments.add(reader.read(each).defaultValue()));
    return Code.of(outer, "super(", Code.join(", ", arguments), ")");
  }

  /** The class around an inner class, which for a stand-in is another stand-in. */
  private Type outerOf(DeclaredType inner) {
    Type.Declared spelled = (Type.Declared) reader.read(inner);
    return spelled.outer() != null ? spelled.outer() : Type.of(spelled.name().enclosing());
  }

  /** Whether a subclass that is not a nestmate can call the constructor. */
  public boolean isCallable(ExecutableElement constructor, TypeElement from) {
    return !Javac.isPrivate(constructor)
        && (!Collections.disjoint(constructor.getModifiers(), ACCESS)
            || javac.inSamePackage(constructor, from));
  }

  private Code defaults(Stream<? extends TypeMirror> types) {
    return Code.join(", ", types.map(each -> reader.read(each).defaultValue()).toList());
  }

  private List<Outline.Parameter> parameters(List<? extends Element> names, ExecutableType type) {
    List<Outline.Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = LegalNames.of(names.get(i).getSimpleName());
      boolean usable = !name.isEmpty() && !name.contains(".");
      parameters.add(
          new Outline.Parameter(
              reader.read(type.getParameterTypes().get(i)), usable ? name : "arg$" + i));
    }
    return parameters;
  }

  private Outline.Signature signature(
      ExecutableElement element,
      ExecutableType type,
      Set<Modifier> modifiers,
      List<Outline.Parameter> parameters,
      @Nullable Code delegation) {
    return new Outline.Signature(
        modifiers,
        type.getTypeVariables().stream().map(reader::typeParameter).toList(),
        element.getKind() == ElementKind.METHOD ? reader.read(type.getReturnType()) : null,
        element.getSimpleName().toString(),
        parameters,
        element.isVarArgs(),
        reader.readAll(type.getThrownTypes()),
        delegation);
  }
}
