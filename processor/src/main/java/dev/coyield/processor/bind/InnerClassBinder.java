package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import java.util.List;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Gives an inner class its enclosing instance, wherever the user's code leaves that implicit: in
 * {@code new Part()}, {@code Part::new}, and the constructors of a local subclass.
 */
final class InnerClassBinder {
  private final Body body;
  private final Javac javac;
  private final Copier copier;
  private final Receivers receivers;
  private final ShadowClasses shadows;
  private final StandIns standIns;

  InnerClassBinder(
      Body body, Copier copier, Receivers receivers, ShadowClasses shadows, StandIns standIns) {
    this.body = body;
    this.javac = body.javac();
    this.copier = copier;
    this.receivers = receivers;
    this.shadows = shadows;
    this.standIns = standIns;
  }

  @Nullable Code bind(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof NewClassTree creation) {
      return creation(path, creation);
    } else if (tree instanceof MemberReferenceTree reference
        && reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
      return reference(path, reference);
    } else if (tree instanceof ClassTree type && !type.getSimpleName().isEmpty()) {
      return subclass(path, type);
    }
    return null;
  }

  private @Nullable Code creation(TreePath path, NewClassTree creation) {
    Tree name =
        creation.getIdentifier() instanceof ParameterizedTypeTree generic
            ? generic.getType()
            : creation.getIdentifier();
    TypeElement inner =
        innerClass(javac.trees().getTypeMirror(new TreePath(path, creation.getIdentifier())));
    if (inner == null) {
      return null;
    }
    Code outer =
        creation.getEnclosingExpression() == null ? implicitOuter(inner, path) : Code.EMPTY;
    if (outer == null) {
      return null;
    }
    copier.wrap(name, code -> Code.of(standIns.nameOf(inner).simpleName()));
    if (creation.getEnclosingExpression() != null) {
      copier.wrap(creation.getEnclosingExpression(), code -> asOuterOf(inner, code));
      return null;
    }
    return Code.of(outer, ".", copier.splice(path));
  }

  private @Nullable Code reference(TreePath path, MemberReferenceTree reference) {
    TypeElement inner =
        innerClass(
            javac.trees().getTypeMirror(new TreePath(path, reference.getQualifierExpression())));

    Code outer = inner == null ? null : implicitOuter(inner, path);
    if (inner == null || outer == null) {
      return null;
    }
    Code captured = outer.captured();
    String name =
        standIns.nameOf(inner).simpleName() + (inner.getTypeParameters().isEmpty() ? "" : "<>");
    return Lambdas.forReference(
        path,
        body,
        arguments -> Code.of(captured, ".new ", name, "(", Code.join(", ", arguments), ")"));
  }

  private @Nullable Code subclass(TreePath path, ClassTree tree) {
    TypeElement inner =
        javac.element(path) instanceof TypeElement type ? innerClass(type.getSuperclass()) : null;
    if (inner == null) {
      return null;
    }
    Code defaultConstructor = Code.EMPTY;
    for (Tree member : tree.getMembers()) {
      if (member instanceof MethodTree constructor && constructor.getReturnType() == null) {
        TreePath constructorPath = new TreePath(path, constructor);
        Code outer = implicitOuter(inner, path);
        if (outer == null) {
          return null;
        }
        Code captured = outer.captured();
        if (body.isWritten(constructor)) {
          qualifySuperCall(new TreePath(constructorPath, constructor.getBody()), inner, captured);
        } else {
          defaultConstructor =
              Code.of(" ", tree.getSimpleName(), "() { ", captured, ".super(); } ");
        }
      }
    }
    return Code.of(
        copier.splice(path, body.start(tree), body.atClosingBrace(tree)), defaultConstructor, "}");
  }

  private void qualifySuperCall(TreePath block, TypeElement inner, Code outer) {
    for (StatementTree statement : ((BlockTree) block.getLeaf()).getStatements()) {
      if (statement instanceof ExpressionStatementTree expression
          && expression.getExpression() instanceof MethodInvocationTree call
          && Receivers.isSuper(call.getMethodSelect())) {
        if (call.getMethodSelect() instanceof MemberSelectTree select) {
          copier.wrap(select.getExpression(), code -> asOuterOf(inner, code));
        } else if (body.isWritten(call)) {
          copier.wrap(call, code -> Code.of(outer, ".", code));
        } else {
          copier.wrap(
              block.getLeaf(), code -> withFirstStatement(code, Code.of(outer, ".super();")));
        }
      }
    }
  }

  private static Code withFirstStatement(Code block, Code statement) {
    List<Part> parts = block.parts();
    String first = ((Part.Text) parts.get(0)).text();
    String afterBrace = first.substring(ScratchSource.afterBrace(first, 0));
    return Code.of("{ ", statement, afterBrace, new Code(parts.subList(1, parts.size())));
  }

  /** The class if it is an inner member of a class that is not local, or else null. */
  private @Nullable TypeElement innerClass(@Nullable TypeMirror type) {
    return type != null
            && type.getKind() == TypeKind.DECLARED
            && javac.types().asElement(type) instanceof TypeElement element
            && Javac.outer(element) != null
            && !shadows.isCopied(element)
        ? element
        : null;
  }

  /** The enclosing instance that javac would choose, or null if it is that of a local class. */
  @Nullable Code implicitOuter(TypeElement inner, TreePath path) {
    TypeElement provider = receivers.providerOf(inner, path);
    return provider == null || shadows.isCopied(provider)
        ? null
        : asOuterOf(inner, receivers.instance(provider, path));
  }

  /** The shadow of an inner class lies in the view of its real enclosing class. */
  Code asOuterOf(TypeElement inner, Code instance) {
    TypeElement outer = requireNonNull(Javac.outer(inner));
    return shadows.has(inner) && !shadows.has(outer)
        ? Code.of(standIns.view(outer, null).function(), "(", instance, ")")
        : instance;
  }
}
