package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Landmarks;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Projection;
import dev.coyield.processor.bind.UsersNames;
import dev.coyield.processor.check.Suspending;
import dev.coyield.processor.naming.NestedNames;
import dev.coyield.processor.save.SaveableMethod;
import dev.coyield.processor.save.SaveableOwner;
import dev.coyield.processor.standin.Descriptors;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.Doubt;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.SourceMap;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.TypeParameter;
import dev.coyield.processor.tree.Variable;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeMirror;

/** Reads the coroutines of one class, and what their generated source and the linker will need. */
public final class OwnerReader {
  private final Javac javac;
  private final List<ScratchMethod> methods;
  private final TypeElement owner;
  private final ClassRef generated;
  private final UsersNames usersNames;
  private final Names names;
  private final IdentityHashMap<ScratchMethod, ClassRef> machines = new IdentityHashMap<>();
  private final ClassRef origins;
  private final ShadowClasses shadows;
  private final StandIns standIns;
  private final Descriptors descriptors;
  private final Set<String> qualifiers;
  private final SaveableOwner saveables;

  /** An interface may have these as static methods, but a class inherits them from Object. */
  private final Set<String> factories = new HashSet<>(Set.of("clone(", "finalize("));

  private final List<LinkPlan.Entry> entries = new ArrayList<>();
  private boolean hasWidened;

  public OwnerReader(Javac javac, List<ScratchMethod> methods, ClassRef generated) {
    this.javac = javac;
    this.methods = methods;
    this.generated = generated;
    this.owner = Javac.classOf(elementOf(methods.get(0)));
    this.descriptors = new Descriptors(javac);
    Set<String> written = new HashSet<>();
    methods.forEach(method -> written.addAll(method.user().names().all()));
    this.shadows = new ShadowClasses(javac, owner, methods, written);
    this.usersNames = new UsersNames(javac, owner, methods, written, shadows);
    this.names = new Names(usersNames.reserved());
    NestedNames classes = new NestedNames();
    methods.forEach(method -> machines.put(method, machineFor(method, classes)));
    this.origins = generated.nested(classes.fresh("Origins", usersNames::isUnqualifiable));
    usersNames.hideBehind(origins.simpleName());
    this.standIns =
        new StandIns(javac, shadows, names, usersNames.inheritedByShadows(), owner, generated);
    this.qualifiers = usersNames.qualifiers();
    this.saveables = new SaveableOwner(javac, standIns, names, generated);
  }

  /** A hot swap needs the same name after an edit, so it does not avoid all that the body says. */
  private ClassRef machineFor(ScratchMethod method, NestedNames classes) {
    ExecutableElement element = elementOf(method);
    Set<String> hiding = usersNames.typesDeclaredIn(method);
    element.getTypeParameters().forEach(each -> hiding.add(each.getSimpleName().toString()));
    String name =
        classes.fresh(
            Names.capitalised(element.getSimpleName().toString()) + "Machine",
            each -> hiding.contains(each) || usersNames.isUnqualifiable(each));
    usersNames.hideBehind(name);
    return generated.nested(name);
  }

  private ExecutableElement elementOf(ScratchMethod method) {
    return (ExecutableElement) requireNonNull(javac.element(method.path()));
  }

  /**
   * Reads one coroutine.
   *
   * @throws Unsupported if it cannot be compiled
   */
  public Method read(ScratchMethod method) {
    Refusals.check(method, javac);
    ExecutableElement element = elementOf(method);
    CoroutineKind kind = requireNonNull(CoroutineKind.of(element.getReturnType()));
    Names locals = names.nested();
    SignatureReader signatures = new SignatureReader(standIns::nameOf);
    List<TypeParameter> typeParameters =
        typeParameters(element, usersNames.typesDeclaredIn(method), signatures, locals);
    Body body =
        new Body(method, javac, locals, new Projection(javac, shadows, signatures), qualifiers);

    List<Variable> parameters = new ArrayList<>();
    Variable self = null;
    if (!Javac.isStatic(element)) {
      self =
          new Variable(
              locals.alias("self", SourceMap.THIS),
              signatures.read(owner.asType()),
              Variable.Role.PARAMETER);
      parameters.add(self);
    }
    for (VariableTree parameter : ((MethodTree) method.path().getLeaf()).getParameters()) {
      parameters.add(body.declare(new TreePath(method.path(), parameter), Variable.Role.PARAMETER));
    }
    ClassRef machine = requireNonNull(machines.get(method));
    SaveableMethod saveable = saveables.begin(body, self, machine, typeParameters);
    Stmt.Block statements =
        new StatementReader(body, standIns, self, kind, element.getReturnType(), saveable)
            .readBody();
    if (saveable != null) {
      statements = saveable.withCopies(statements, element.getReturnType());
    }

    String name = element.getSimpleName().toString();
    int line = method.user().line();
    hasWidened |= body.projection().hasWidened();
    String factory = factoryName(element);
    boolean isLocal = !element.getTypeParameters().isEmpty() && method.declaresClasses();
    ClassRef compiled = isLocal ? generated.nested("1" + machine.simpleName()) : machine;
    entries.add(new LinkPlan.Entry(name, descriptors.of(element), factory, compiled, kind, line));
    TypeMirror elementType = kind.elementOf(element.getReturnType(), javac.types());
    return new Method(
        name,
        line,
        method.userLine(body.end(method.path().getLeaf()) - 1),
        kind,
        factory,
        machine,
        isLocal,
        typeParameters,
        signatures.read(element.getReturnType()),
        elementType == null ? KnownTypes.OBJECT : signatures.read(elementType),
        parameters,
        statements,
        locals,
        repeatedNames(method),
        new Landmarks(method, Suspending.treesIn(method.path(), javac), javac).marks());
  }

  /** A machine declares all type parameters side by side, so one that is hidden gets a new name. */
  private List<TypeParameter> typeParameters(
      ExecutableElement method, Set<String> innerTypes, SignatureReader signatures, Names locals) {
    List<TypeParameterElement> all = new ArrayList<>();
    if (!Javac.isStatic(method)) {
      all.addAll(Javac.typeParametersInScope(owner));
    }
    all.addAll(method.getTypeParameters());
    signatures.renameHidden(all, innerTypes, locals);
    return signatures.typeParameters(all);
  }

  /** The user's name, unless the receiver parameter makes two overloads alike. */
  private String factoryName(ExecutableElement method) {
    String descriptor = descriptors.of(method);
    String receiver = Javac.isStatic(method) ? "" : descriptors.of(owner.asType());
    String name = method.getSimpleName().toString();
    String signature = name + "(" + receiver + descriptor.substring(1, descriptor.indexOf(')'));
    return factories.add(signature) ? name : names.fresh(name);
  }

  private static Set<String> repeatedNames(ScratchMethod method) {
    Set<String> declared = new HashSet<>();
    Set<String> repeated = new HashSet<>();
    for (Tree tree : method.parsed()) {
      if (tree instanceof VariableTree variable && !declared.add(variable.getName().toString())) {
        repeated.add(variable.getName().toString());
      }
    }
    return repeated;
  }

  /** Describes the generated file. Call it after reading every coroutine, and before the plan. */
  public MachineFile file() {
    String path = methods.get(0).user().unit().getSourceFile().getName();

    return new MachineFile(
        generated,
        javac.nameOf(owner),
        path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1),
        origins,
        standIns.container(),
        standIns.outlines(),
        standIns.functions(),
        usersNames.hiding());
  }

  /** Says how far the generated source can be trusted. Call it after reading every coroutine. */
  public Doubt doubt() {
    if (hasWidened) {
      return shadows.seen().stream().anyMatch(shadows::isBarred) ? Doubt.CASTS : Doubt.TYPES;
    }
    boolean declaresClasses = methods.stream().anyMatch(ScratchMethod::declaresClasses);
    return declaresClasses || saveables.haveMovedLambdas() || !shadows.all().isEmpty()
        ? Doubt.NAMES
        : Doubt.NONE;
  }

  public SaveableOwner saveables() {
    return saveables;
  }

  public LinkPlan plan() {
    return standIns.plan(entries);
  }
}
