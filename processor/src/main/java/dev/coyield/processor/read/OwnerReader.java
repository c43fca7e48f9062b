package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.coyield.processor.analyse.Captured;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Landmarks;
import dev.coyield.processor.analyse.Layout;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Head;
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
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Doubt;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Reads the coroutines and blocks of one owner, and what their generated source and the linker will
 * need.
 */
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

  private final Map<Tree, String> blockFactories = new HashMap<>();

  private final List<LinkPlan.Entry> entries = new ArrayList<>();
  private boolean hasWidened;

  public OwnerReader(
      Javac javac, TypeElement owner, List<ScratchMethod> methods, ClassRef generated) {
    this.javac = javac;
    this.methods = methods;
    this.generated = generated;
    this.owner = owner;
    Set<String> written = new HashSet<>();
    methods.forEach(method -> written.addAll(method.user().names().all()));
    this.shadows = new ShadowClasses(javac, owner, methods, written);
    this.descriptors = new Descriptors(javac, shadows.staying()::has);
    this.usersNames = new UsersNames(javac, owner, methods, written, shadows);
    this.names = new Names(usersNames.reserved());
    NestedNames classes = new NestedNames();
    methods.forEach(method -> machines.put(method, machineFor(method, classes)));
    this.origins = generated.nested(classes.fresh("Origins", usersNames::isUnqualifiable));
    usersNames.hideBehind(origins.simpleName());
    this.standIns =
        new StandIns(javac, shadows, names, usersNames.inheritedByShadows(), owner, generated);
    for (ScratchMethod method : methods) {
      if (method.isBlock()) {
        String machine = requireNonNull(machines.get(method)).simpleName();
        blockFactories.put(
            method.path().getLeaf(),
            names.fresh(Character.toLowerCase(machine.charAt(0)) + machine.substring(1)));
      }
    }
    this.qualifiers = usersNames.qualifiers();
    this.saveables = new SaveableOwner(javac, standIns, names, generated);
  }

  /** A hot swap needs the same name after an edit, so it does not avoid all that the body says. */
  private ClassRef machineFor(ScratchMethod method, NestedNames classes) {
    Set<String> hiding = usersNames.typesDeclaredIn(method);
    typeParametersOfMethodsAround(method)
        .forEach(each -> hiding.add(each.getSimpleName().toString()));
    String name =
        classes.fresh(
            Names.capitalised(method.name()) + (method.isBlock() ? "Block" : "Machine"),
            each -> hiding.contains(each) || usersNames.isUnqualifiable(each));
    usersNames.hideBehind(name);
    return generated.nested(name);
  }

  private List<TypeParameterElement> typeParametersOfMethodsAround(ScratchMethod method) {
    return new Providers(javac)
        .typeParametersAt(method.code()).stream()
            .filter(each -> each.getGenericElement() instanceof ExecutableElement)
            .toList();
  }

  private ExecutableElement elementOf(ScratchMethod method) {
    return (ExecutableElement) requireNonNull(javac.element(method.path()));
  }

  /**
   * Reads one coroutine or block.
   *
   * @throws Unsupported if it cannot be compiled
   */
  public Method read(ScratchMethod method) {
    Refusals.check(method, javac);
    Names locals = names.nested();
    Projection projection = new Projection(javac, shadows, standIns.newReader());
    Body body = new Body(method, javac, locals, projection, qualifiers, this::factoryOf);
    Head head = Head.of(body, standIns, usersNames.typesDeclaredIn(method));
    ClassRef machine = requireNonNull(machines.get(method));
    SaveableMethod saveable = saveables.begin(body, head.self(), machine, head.typeParameters());
    Stmt.Block statements = readBody(body, head, saveable);
    hasWidened |= projection.hasWidened();

    boolean isLocal = !typeParametersOfMethodsAround(method).isEmpty() && method.declaresClasses();
    LinkPlan.Entry entry =
        entry(method, head, isLocal ? generated.nested("1" + machine.simpleName()) : machine);
    entries.add(entry);
    return new Method(
        entry.name(),
        entry.line(),
        method.userLine(body.end(method.path().getLeaf()) - 1),
        head.kind(),
        entry.factory(),
        machine,
        isLocal,
        head.typeParameters(),
        head.returnType(),
        head.elementType(),
        mayGiveAResource(head),
        head.parameters(),
        statements,
        locals,
        repeatedNames(method),
        new Landmarks(method, Suspending.treesIn(method.path(), javac), javac).marks(),
        saveable == null ? Set.of() : saveable.handOversThatStay());
  }

  private boolean mayGiveAResource(Head head) {
    TypeMirror result = head.kind().elementOf(head.declared(), javac.types());
    return result != null
        && (result.getKind() == TypeKind.TYPEVAR
            || javac.supertype(result, "java.lang.AutoCloseable") != null);
  }

  private Stmt.Block readBody(Body body, Head head, @Nullable SaveableMethod saveable) {
    Stmt.Block statements =
        new StatementReader(body, standIns, head.self(), head.kind(), head.declared(), saveable)
            .readBody();
    if (saveable != null) {
      statements = saveable.withCopies(statements, head.declared());
    }
    return head.prologue().isEmpty()
        ? statements
        : new Stmt.Block(
            Stream.concat(head.prologue().stream(), statements.statements().stream()).toList());
  }

  private Code factoryOf(Tree block, List<Type> typeArguments) {
    Code explicit =
        typeArguments.isEmpty() ? Code.EMPTY : Code.of("<", Code.join(", ", typeArguments), ">");
    return Code.of(Type.of(generated), ".", explicit, requireNonNull(blockFactories.get(block)));
  }

  private LinkPlan.Entry entry(ScratchMethod method, Head head, ClassRef machine) {
    int line = method.line(javac);
    if (!method.isBlock()) {
      ExecutableElement element = elementOf(method);
      return new LinkPlan.Entry(
          method.name(),
          descriptors.of(element),
          factoryName(element),
          machine,
          head.kind(),
          line,
          null);
    }
    Tree lambda = method.path().getLeaf();
    Layout layout = method.layout();
    Captured captures = Head.capturesOf(method.path(), method, javac);
    List<String> copied = new ArrayList<>();
    layout
        .classes()
        .forEach(
            (type, declaration) -> {
              if (!layout.stays(type)
                  && layout.machineWith(declaration) == lambda
                  && javac.classAround(declaration).equals(method.host(javac))) {
                copied.add(scratchName(type));
              }
            });
    LinkPlan.Block block =
        new LinkPlan.Block(
            method.userStart(lambda, javac),
            descriptors.name(method.host(javac)),
            layout.machineWith(method.path()) != null,
            standIns.forLinker(captures.instances(), captures.variables()),
            copied);
    return new LinkPlan.Entry(
        method.name(),
        "",
        requireNonNull(blockFactories.get(lambda)),
        machine,
        head.kind(),
        line,
        block);
  }

  private String scratchName(TypeElement local) {
    return javac.elements().getBinaryName(local).toString().replace('.', '/');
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
    boolean hasGenericBlocks =
        methods.stream()
            .anyMatch(
                method ->
                    method.isBlock()
                        && !new Providers(javac).typeParametersAt(method.path()).isEmpty());
    return declaresClasses
            || hasGenericBlocks
            || saveables.haveMovedLambdas()
            || !shadows.all().isEmpty()
        ? Doubt.NAMES
        : Doubt.NONE;
  }

  public SaveableOwner saveables() {
    return saveables;
  }

  public LinkPlan plan() {
    Map<String, LinkPlan.LocalClass> localClasses = new HashMap<>();
    for (ScratchMethod method : methods) {
      if (method.isBlock()) {
        method
            .layout()
            .classes()
            .forEach(
                (type, declaration) ->
                    localClasses.computeIfAbsent(
                        scratchName(type),
                        name ->
                            new LinkPlan.LocalClass(
                                method.userEnd(declaration.getLeaf(), javac),
                                method.layout().stays(type))));
      }
    }
    return standIns.plan(entries, localClasses);
  }
}
