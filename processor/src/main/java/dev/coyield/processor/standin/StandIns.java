package dev.coyield.processor.standin;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.analyse.Captured;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.LegalNames;
import dev.coyield.processor.analyse.Outliner;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.naming.NestedNames;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Outline;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Builds the declarations that stand in for what only the owner may use, and tells the linker what
 * each stands for.
 *
 * <p>A shadow replaces a class everywhere. A view adds hidden members to a class that is used under
 * its real name: {@code view(self).hp}.
 */
public final class StandIns {
  private static final Set<Modifier> PRIVATE_STATIC = Set.of(Modifier.PRIVATE, Modifier.STATIC);

  private final Javac javac;
  private final ShadowClasses shadows;
  private final Names names;
  private final TypeElement owner;
  private final ClassRef generated;
  private final ClassRef container;
  private final SignatureReader reader;
  private final Outliner outliner;
  private final Descriptors descriptors;

  private final Map<TypeElement, ClassRef> shadowNames = new HashMap<>();
  private final Map<ViewKey, View> views = new LinkedHashMap<>();
  private final Map<TypeElement, String> outerFunctions = new HashMap<>();
  private final Map<TypeElement, String> initialisers = new HashMap<>();
  private final Map<TypeElement, String> upcasts = new HashMap<>();
  private final List<Outline.Signature> functions = new ArrayList<>();
  private final Map<LinkPlan.Member, LinkPlan.Redirect> redirects = new LinkedHashMap<>();
  private final NestedNames classNames = new NestedNames();
  private final Set<String> hidden;

  /** The view of a class, or of what it calls on one of its supertypes with {@code super}. */
  private record ViewKey(TypeElement host, @Nullable TypeElement parent) {}

  /**
   * A view of the host: its class, the function that gives an object that type, and its members.
   */
  public record View(TypeElement host, ClassRef name, String function, Set<Element> members) {}

  /** No stand-in gets one of the {@code inherited} names, which would hide it inside a shadow. */
  public StandIns(
      Javac javac,
      ShadowClasses shadows,
      Names names,
      Set<String> inherited,
      TypeElement owner,
      ClassRef generated) {
    this.javac = javac;
    this.shadows = shadows;
    this.names = names;
    this.owner = owner;
    this.generated = generated;
    this.container = generated.nested(names.fresh("View"));
    this.reader = newReader();
    this.outliner = new Outliner(javac, reader, this::capturesOf);
    this.descriptors = new Descriptors(javac, shadows.staying()::has);
    this.hidden = new HashSet<>(inherited);
    hidden.addAll(container.names());
  }

  public TypeElement owner() {
    return owner;
  }

  public ShadowClasses shadows() {
    return shadows;
  }

  /** Makes a reader that spells types as generated source does. */
  public SignatureReader newReader() {
    return new SignatureReader(this::nameOf, shadows.staying()::borrowedBy);
  }

  /** The name that generated source uses for a class. A constant's body goes by its enum. */
  public ClassRef nameOf(TypeElement type) {
    if (Javac.isEnumBody(type)) {
      return nameOf(Javac.directSupertypes(type).get(0));
    } else if (!shadows.has(type)) {
      return javac.nameOf(type);
    }
    ClassRef name = shadowNames.get(type);
    if (name == null) {
      String suffix = type.getNestingKind() == NestingKind.TOP_LEVEL ? "Shadow" : "";
      name = parentOf(type).nested(classNames.fresh(hintFor(type) + suffix, hidden::contains));
      shadowNames.put(type, name);
    }
    return name;
  }

  /** What the stand-ins of a class are named after. */
  public static String hintFor(TypeElement type) {
    String name = type.getSimpleName().toString();
    if (name.isEmpty()) {
      List<TypeElement> parents = Javac.directSupertypes(type);
      return "Anonymous" + hintFor(parents.get(parents.size() - 1));
    }
    return LegalNames.isEscaped(name) ? "Unnamed" : name;
  }

  /** The stand-in of an inner class has to be an inner class too. */
  private ClassRef parentOf(TypeElement type) {
    TypeElement outer = Javac.outer(type);
    if (outer == null) {
      return container;
    }
    return shadows.has(outer) ? nameOf(outer) : view(outer, null).name();
  }

  /** The view with the host's hidden members, or with its {@code super} calls to the parent. */
  public View view(TypeElement host, @Nullable TypeElement parent) {
    ViewKey key = new ViewKey(host, parent);
    View view = views.get(key);
    if (view == null) {
      String hint = parent == null ? hintFor(host) + "View" : hintFor(parent) + "Super";
      String function =
          parent != null ? "superOf" : host.equals(owner) ? "view" : "viewOf" + hintFor(host);
      view =
          new View(
              host,
              parentOf(host).nested(classNames.fresh(names.fresh(hint), hidden::contains)),
              names.fresh(function),
              new LinkedHashSet<>());
      views.put(key, view);
      reader.renameHidden(reader.typeParametersInScope(host), names);
      Type.Declared real = (Type.Declared) reader.read(host.asType());
      functions.add(
          function(
              view.function(),
              host,
              new Type.Declared(view.name(), real.outer(), real.arguments())));
    }
    return view;
  }

  /** The function that makes a value of its enum from the view of a constant's body. */
  public String asEnum(TypeElement body) {
    return upcasts.computeIfAbsent(
        body,
        key -> {
          String name = names.fresh("as" + nameOf(body).simpleName());
          Outline.Parameter constant =
              new Outline.Parameter(Type.of(view(body, null).name()), "constant");
          functions.add(
              new Outline.Signature(
                  PRIVATE_STATIC,
                  List.of(),
                  Type.of(nameOf(body)),
                  name,
                  List.of(constant),
                  false,
                  List.of(),
                  null));
          return name;
        });
  }

  /** The parameters through which the shadow of a local class gets what the real one captures. */
  private List<Outline.Parameter> capturesOf(TypeElement type) {
    List<Outline.Parameter> parameters = new ArrayList<>();
    for (TypeMirror captured : shadows.staying().capturedTypes(type)) {
      TypeElement erased =
          captured.getKind() == TypeKind.DECLARED ? javac.erasedClass(captured) : null;
      Type spelled = erased == null ? reader.read(captured) : reader.raw(erased);
      parameters.add(new Outline.Parameter(spelled, "captured$" + parameters.size()));
    }
    return parameters;
  }

  /** The captures as the linker knows them. */
  public List<LinkPlan.Capture> forLinker(
      List<TypeElement> instances, List<VariableElement> variables) {
    return Stream.concat(
            instances.stream().map(each -> new LinkPlan.Capture(descriptors.name(each), true)),
            variables.stream()
                .map(each -> new LinkPlan.Capture(each.getSimpleName().toString(), false)))
        .toList();
  }

  /** The function that gives the enclosing instance of an object of this inner class. */
  public String outerOf(TypeElement inner) {
    String name = outerFunctions.get(inner);
    if (name == null) {
      name = names.fresh("outerOf" + inner.getSimpleName());
      outerFunctions.put(inner, name);
      reader.renameHidden(reader.typeParametersInScope(inner), names);
      TypeMirror outer = requireNonNull(Javac.outer(inner)).asType();
      functions.add(function(name, inner, reader.read(outer)));
      String descriptor = "(" + descriptors.of(inner.asType()) + ")" + descriptors.of(outer);
      LinkPlan.Member site = new LinkPlan.Member(generated.internalName(), name, descriptor);
      redirects.put(
          site,
          new LinkPlan.Redirect(
              LinkPlan.Route.OUTER, site, false, true, true, descriptors.name(inner), false));
    }
    return name;
  }

  /** The function that runs the class's static initialiser, as the start of a {@code new} does. */
  public String initialiserOf(TypeElement type) {
    return initialisers.computeIfAbsent(
        type,
        key -> {
          String name = names.fresh("initialise" + type.getSimpleName());
          functions.add(
              new Outline.Signature(
                  PRIVATE_STATIC,
                  List.of(),
                  new Type.Primitive("void"),
                  name,
                  List.of(),
                  false,
                  List.of(),
                  null));
          return name;
        });
  }

  private Outline.Signature function(String name, TypeElement argument, Type result) {
    return new Outline.Signature(
        PRIVATE_STATIC,
        reader.typeParameters(reader.typeParametersInScope(argument)),
        result,
        name,
        List.of(new Outline.Parameter(reader.read(argument.asType()), "real")),
        false,
        List.of(),
        null);
  }

  public ClassRef container() {
    return container;
  }

  public List<Outline.Signature> functions() {
    return functions;
  }

  /** Outlines every stand-in. Call it once, when all coroutines have been read. */
  public Map<ClassRef, Outline> outlines() {
    Map<ClassRef, Outline> outlines = new LinkedHashMap<>();
    for (TypeElement type : shadows.all()) {
      outlines.put(nameOf(type), shadow(type));
    }
    new LinkedHashMap<>(views)
        .forEach((key, view) -> outlines.put(view.name(), outline(key, view)));
    return outlines;
  }

  private Outline shadow(TypeElement type) {
    for (Element member : shadows.usedMembers()) {
      if (Javac.isPrivate(member) && Javac.classOf(member).equals(type)) {
        redirect(nameOf(type), descriptors.of(member), member, LinkPlan.Route.ACCESSOR, type, type);
      }
    }
    Outline outline = outliner.outline(type, shadows::keeps);
    List<Outline.Signature> methods = new ArrayList<>(outline.methods());
    for (ExecutableElement method : outliner.leftToEnumConstants(type)) {
      methods.add(outliner.method(method, type, Set.of(Modifier.PUBLIC)));
      TypeElement declaring = Javac.classOf(method);
      String site = descriptors.of(outliner.typeIn(method, type));
      redirect(nameOf(type), site, method, LinkPlan.Route.DIRECT, declaring, declaring);
    }
    Set<Modifier> modifiers = new TreeSet<>(outline.modifiers());
    modifiers.removeAll(Set.of(Modifier.PUBLIC, Modifier.PROTECTED));
    if (type.getKind() == ElementKind.CLASS && Javac.outer(type) == null) {
      modifiers.add(Modifier.STATIC);
    }
    // Nothing creates a barred class, and its shadow cannot implement another package's methods.
    if (type.getKind() == ElementKind.CLASS && shadows.isBarred(type)) {
      modifiers.add(Modifier.ABSTRACT);
      if (modifiers.remove(Modifier.FINAL)
          && Javac.directSupertypes(type).stream()
              .anyMatch(parent -> parent.getModifiers().contains(Modifier.SEALED))) {
        modifiers.add(Modifier.NON_SEALED);
      }
    }
    return outline.with(modifiers, methods);
  }

  private Outline outline(ViewKey key, View view) {
    TypeElement host = key.host();
    List<Outline.Field> fields = new ArrayList<>();
    List<Outline.Signature> methods = new ArrayList<>();
    for (Element member : view.members()) {
      TypeMirror type = outliner.typeIn(member, host);
      Set<Modifier> modifiers = new TreeSet<>(member.getModifiers());
      modifiers.retainAll(Set.of(Modifier.STATIC, Modifier.FINAL));
      if (member instanceof VariableElement field) {
        fields.add(outliner.field(field, type, modifiers));
      } else {
        modifiers.remove(Modifier.FINAL);
        modifiers.add(Modifier.PUBLIC); // It may have the signature of one of Object's.
        methods.add(outliner.method((ExecutableElement) member, host, modifiers));
      }
      boolean hidden =
          Javac.isPrivate(member)
              || (member.getModifiers().contains(Modifier.PROTECTED)
                  && !javac.inSamePackage(member, owner));
      LinkPlan.Route route =
          key.parent() != null
              ? LinkPlan.Route.SUPER
              : hidden ? LinkPlan.Route.ACCESSOR : LinkPlan.Route.DIRECT;
      TypeElement through = key.parent() != null ? key.parent() : host;
      redirect(view.name(), descriptors.of(type), member, route, through, host);
    }
    return new Outline(
        ElementKind.CLASS,
        Javac.outer(host) == null ? Set.of(Modifier.STATIC) : Set.of(),
        view.name().simpleName(),
        reader.typeParameters(reader.typeParametersOf(host)),
        null,
        List.of(),
        List.of(),
        List.of(),
        null,
        fields,
        methods);
  }

  private void redirect(
      ClassRef standIn,
      String site,
      Element member,
      LinkPlan.Route route,
      TypeElement through,
      TypeElement host) {
    if (member instanceof VariableElement field && field.getConstantValue() != null) {
      return; // javac copies the value in.
    }
    String name = member.getSimpleName().toString();
    redirects.put(
        new LinkPlan.Member(standIn.internalName(), name, site),
        new LinkPlan.Redirect(
            route,
            new LinkPlan.Member(descriptors.name(through), name, descriptors.of(member)),
            through.getKind().isInterface(),
            Javac.isStatic(member),
            member.getModifiers().contains(Modifier.FINAL),
            descriptors.name(host),
            host.getKind().isInterface()));
  }

  public LinkPlan plan(
      List<LinkPlan.Entry> entries, Map<String, LinkPlan.LocalClass> localClasses) {
    Map<String, String> realTypes = new HashMap<>();
    shadowNames.forEach((type, name) -> realTypes.put(name.internalName(), descriptors.name(type)));
    views.forEach(
        (key, view) -> realTypes.put(view.name().internalName(), descriptors.name(key.host())));
    Map<String, String> initialised = new HashMap<>();
    initialisers.forEach((type, function) -> initialised.put(function, descriptors.name(type)));
    Set<String> viewFunctions = new HashSet<>(upcasts.values());
    views.values().forEach(view -> viewFunctions.add(view.function()));
    Map<String, LinkPlan.Creation> creations = new HashMap<>();
    shadowNames.forEach(
        (type, name) -> {
          if (shadows.staying().has(type)) {
            Captured captures = shadows.staying().capturesOf(type);
            creations.put(
                name.internalName(),
                new LinkPlan.Creation(
                    Javac.outer(type) != null,
                    forLinker(captures.instances(), captures.variables()),
                    shadows.staying().borrowedBy(type).size()));
          }
        });
    return new LinkPlan(
        javac.nameOf(owner),
        generated,
        container,
        entries,
        realTypes,
        redirects,
        viewFunctions,
        initialised,
        localClasses,
        creations);
  }
}
