package dev.coyield.processor.read;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** Reads the enhanced {@code for} statements that suspend, or that have a generator to close. */
final class ForEachReader {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final BlockReader blocks;
  private final MadeGenerators generators;

  ForEachReader(Body body, Copier copier, BlockReader blocks, MadeGenerators generators) {
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.blocks = blocks;
    this.generators = generators;
  }

  /** Takes a loop apart. */
  Stmt read(TreePath path, Target target) {
    EnhancedForLoopTree loop = (EnhancedForLoopTree) path.getLeaf();
    TreePath source = new TreePath(path, loop.getExpression());
    TreePath each = generators.eachCall(path);
    Code code = copier.statement(each == null ? source : Marker.operandOf(each));
    Type cursor = body.projection().of(cursorOver(javac.type(source)));
    Variable element = body.declare(new TreePath(path, loop.getVariable()), Variable.Role.LOCAL);
    Stmt.Block repeated = blocks.read(path, loop.getStatement());
    if (each != null) {
      Code marked = code.from(new Part.Line(body.line(each.getLeaf())));
      int site = body.end(each.getLeaf());
      return new Stmt.Each(
          target, element, marked, asCursor(cursor), generators.closes(path), site, repeated);
    }
    Stmt.ForEach plain = new Stmt.ForEach(target, element, code, cursor, repeated);
    MadeGenerators.Verdict verdict = generators.of(path);
    return verdict == MadeGenerators.Verdict.NEVER
        ? plain
        : new Stmt.Closing(plain, verdict == MadeGenerators.Verdict.ALWAYS);
  }

  private TypeMirror cursorOver(TypeMirror source) {
    DeclaredType iterable = javac.supertype(javac.types().capture(source), "java.lang.Iterable");
    if (iterable == null) {
      return source;
    }
    TypeElement iterator = javac.elements().getTypeElement("java.util.Iterator");
    return javac
        .types()
        .getDeclaredType(iterator, iterable.getTypeArguments().toArray(TypeMirror[]::new));
  }

  /** The runtime's cursor for the same elements. The scratch compiler has no stub of that class. */
  private static Type asCursor(Type iterator) {
    if (iterator instanceof Type.Inferred inferred) {
      return new Type.Inferred(asCursor(inferred.approximation()));
    }
    List<Type> arguments = ((Type.Declared) iterator).arguments();
    return Type.of(
        KnownTypes.CURSOR, arguments.isEmpty() ? new Type.Wildcard(null, null) : arguments.get(0));
  }

  /**
   * Copies a loop that closes its generator, with its labels.
   *
   * <pre>{@code
   * for (T x : items) S   →  try (var xLoop = Loops.over(items)) { for (T x : xLoop) S }
   * }</pre>
   */
  Code copyClosing(TreePath labelled) {
    TreePath path = Flow.unlabelled(labelled);
    EnhancedForLoopTree loop = (EnhancedForLoopTree) path.getLeaf();
    String name = body.names().fresh(loop.getVariable().getName() + "Loop");
    List<Code> sources = new ArrayList<>();
    copier.save(
        loop.getExpression(),
        code -> {
          sources.add(code.from(new Part.Line(body.line(loop.getExpression()))));
          return Code.of(name);
        });
    Code text = copier.rebound(labelled);
    Code resource = sources.get(0);
    if (generators.of(path) == MadeGenerators.Verdict.PERHAPS) {
      DeclaredType iterable =
          javac.supertype(
              javac.type(new TreePath(path, loop.getExpression())), "java.lang.Iterable");
      boolean isRaw = requireNonNull(iterable).getTypeArguments().isEmpty();
      Type any = Type.of(ClassRef.of("java.lang", "Iterable"), new Type.Wildcard(null, null));
      Code source = isRaw ? Code.of("(", any, ") ", resource.asPrimary()) : resource;
      resource = Code.of(KnownTypes.LOOPS, ".over(", source, ")");
    }
    Part start = new Part.Line(body.line(labelled.getLeaf()));
    return Code.of("try (var ", name, " = ", resource, ") { ", start, text, " }");
  }
}
