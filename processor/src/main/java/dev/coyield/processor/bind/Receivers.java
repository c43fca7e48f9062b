package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Variable;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Spells out the objects that the user's code leaves implicit: {@code this} and those around it.
 */
final class Receivers {
  private final Body body;
  private final Javac javac;
  private final StandIns standIns;
  private final Providers providers;
  private final @Nullable Variable self;

  Receivers(Body body, StandIns standIns, @Nullable Variable self) {
    this.body = body;
    this.javac = body.javac();
    this.standIns = standIns;
    this.providers = new Providers(javac);
    this.self = self;
  }

  List<TypeElement> around(TreePath path) {
    return providers.around(path);
  }

  @Nullable TypeElement providerOf(Element member, TreePath path) {
    return providers.providerOf(member, path);
  }

  @Nullable TypeElement classOf(TreePath path) {
    return providers.classOf(path);
  }

  /** The instance of a class around the coroutine or block, as seen from the tree. */
  Code instance(TypeElement type, TreePath path) {
    Part.Access access =
        body.isInClosure(path) || startsResource(path) ? Part.Access.CAPTURE : Part.Access.READ;
    Variable captured = body.instances().get(type);
    if (captured != null) {
      Code use = Code.of(new Part.Use(captured, access));
      return Javac.isEnumBody(type) ? Code.of(standIns.asEnum(type), "(", use, ")") : use;
    }
    Code code = Code.of(new Part.Use(requireNonNull(self), access));
    for (TypeElement each = body.method().host(javac);
        !each.equals(type);
        each = requireNonNull(Javac.outer(each))) {
      code = Code.of(standIns.outerOf(each), "(", code, ")");
    }
    return code;
  }

  /** In {@code try (self.door)}, Eclipse's compiler wants {@code self} to be effectively final. */
  private static boolean startsResource(TreePath path) {
    TreePath outer = path.getParentPath();
    while (outer.getLeaf() instanceof MemberSelectTree) {
      outer = outer.getParentPath();
    }
    return outer.getLeaf() instanceof TryTree;
  }

  static boolean isSuper(Tree tree) {
    return (tree instanceof IdentifierTree identifier
            && identifier.getName().contentEquals("super"))
        || (tree instanceof MemberSelectTree select
            && select.getIdentifier().contentEquals("super"));
  }
}
