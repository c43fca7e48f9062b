package dev.coyield.processor.bind;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.standin.ShadowClasses;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Variable;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Hands each tree to the one binder that knows its kind, or the kind of symbol that it names. */
final class Rebinder {
  private final Body body;
  private final VariableBinder variables;
  private final TypeBinder types;
  private final MemberBinder members;
  private final InnerClassBinder innerClasses;
  private final CaptureBinder captures;

  Rebinder(Body body, Copier copier, StandIns standIns, @Nullable Variable self) {
    TypeElement owner = standIns.owner();
    ShadowClasses shadows = standIns.shadows();
    Receivers receivers = new Receivers(body, standIns, self);
    this.body = body;
    this.variables = new VariableBinder(body, copier);
    this.types = new TypeBinder(body, shadows, body.projection().signatures());
    this.members = new MemberBinder(body, copier, receivers, shadows, standIns, owner);
    this.innerClasses = new InnerClassBinder(body, copier, receivers, shadows, standIns);
    this.captures = new CaptureBinder(body, copier, receivers, innerClasses, standIns);
    if (shadows.all().stream().anyMatch(shadows::isBarred)) {
      body.method().forEachInMachine(path -> widenIfJoined(path, copier, shadows));
    }
  }

  /**
   * A concatenation names the classes of its operands to the JVM, which would refuse a barred one.
   */
  private void widenIfJoined(TreePath path, Copier copier, ShadowClasses shadows) {
    Tree.Kind use = path.getParentPath().getLeaf().getKind();
    if ((use == Tree.Kind.PLUS || use == Tree.Kind.PLUS_ASSIGNMENT)
        && body.javac().trees().getTypeMirror(path) != null
        && shadows.isBarred(body.javac().erasedClass(body.javac().type(path)))) {
      copier.wrap(path.getLeaf(), code -> Code.of("(", KnownTypes.OBJECT, ") (", code, ")"));
    }
  }

  /** The code for the tree, or null if its own text will do. */
  @Nullable Code bind(TreePath path) {
    Tree tree = path.getLeaf();
    boolean mayCapture =
        tree instanceof MethodInvocationTree
            || tree instanceof NewClassTree
            || tree instanceof MemberReferenceTree
            || tree instanceof ClassTree;
    Code apart = mayCapture ? captures.bind(path) : null;
    if (apart != null) {
      return apart;
    }
    return switch (tree.getKind()) {
      case PARAMETERIZED_TYPE -> types.bind(path);
      case STRING_LITERAL -> TextBlocks.rewrite(path, body);
      case IDENTIFIER, MEMBER_SELECT -> name(path);
      case PARENTHESIZED, BINDING_PATTERN, INSTANCE_OF -> variables.bind(path);
      case ANNOTATION, TYPE_ANNOTATION -> types.bind(path);
      case NEW_CLASS, CLASS -> innerClasses.bind(path);
      case MEMBER_REFERENCE ->
          ((MemberReferenceTree) path.getLeaf()).getMode() == MemberReferenceTree.ReferenceMode.NEW
              ? innerClasses.bind(path)
              : members.bind(path);
      default -> null;
    };
  }

  private @Nullable Code name(TreePath path) {
    Element symbol = body.javac().element(path);
    if (symbol instanceof TypeElement || symbol instanceof TypeParameterElement) {
      return types.bind(path);
    }
    return symbol instanceof VariableElement && !symbol.getKind().isField()
        ? variables.bind(path)
        : members.bind(path);
  }
}
