package dev.coyield.processor.check;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds a loop over a libGDX collection that suspends. Such a collection hands out the same two
 * iterators again and again, so any other loop over it meanwhile takes this one's away.
 */
final class SharedIterators {
  private static final String LIBGDX = "com.badlogic.";

  private final Javac javac;

  SharedIterators(Javac javac) {
    this.javac = javac;
  }

  /** Checks a for-each statement. Returns a message, or null. */
  @Nullable String inLoop(TreePath path) {
    EnhancedForLoopTree loop = (EnhancedForLoopTree) path.getLeaf();
    String message = inSource(new TreePath(path, loop.getExpression()));
    return message != null && suspends(new TreePath(path, loop.getStatement())) ? message : null;
  }

  /** Checks something that is iterated across suspensions. Returns a message, or null. */
  @Nullable String inSource(TreePath source) {
    if (TreeWalk.branches(source).stream().noneMatch(this::isShared)) {
      return null;
    }
    return "libGDX collections reuse their iterators, so another loop over this one breaks this loop"
        + " while it is suspended. Loop over an index or a copy"
        + (isInASaveable(source)
            ? " in a java.util.List, as a snapshot cannot hold an iterator of libGDX."
            : ", or make an iterator of your own, such as new Array.ArrayIterator<>(array).");
  }

  private boolean isInASaveable(TreePath code) {
    TreePath path = code;
    while (!(path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof ClassTree)) {
      path = path.getParentPath();
    }
    return javac.element(path) instanceof ExecutableElement method
        && SignatureCheck.isCoroutine(method)
        && SaveableCheck.isSaveable(method);
  }

  private boolean isShared(TreePath source) {
    TypeMirror type = javac.trees().getTypeMirror(source);
    if (type == null
        || source.getLeaf() instanceof NewClassTree
        || javac.supertype(type, "com.badlogic.gdx.utils.JsonValue") != null) {
      return false;
    }
    if (javac.supertype(type, "java.util.Iterator") != null || !hasIteratorOfLibGdx(type)) {
      // A view such as values() is a shared iterator. One in a variable may be the user's own.
      return javac.element(source) instanceof ExecutableElement method
          && javac.supertype(type, "java.lang.Iterable") != null
          && javac.packageOf(method).equals("com.badlogic.gdx.utils")
          && method.getReturnType().getKind() == TypeKind.DECLARED
          && !Javac.isNamed(Javac.classOf(method), "com.badlogic.gdx.utils.JsonValue");
    }
    return true;
  }

  private boolean hasIteratorOfLibGdx(TypeMirror type) {
    TypeElement collection = type.getKind() == TypeKind.ARRAY ? null : javac.erasedClass(type);
    for (; collection != null; collection = javac.erasedClass(collection.getSuperclass())) {
      for (ExecutableElement method : ElementFilter.methodsIn(collection.getEnclosedElements())) {
        if (method.getSimpleName().contentEquals("iterator") && method.getParameters().isEmpty()) {
          return javac.packageOf(method).startsWith(LIBGDX);
        }
      }
    }
    return false;
  }

  private boolean suspends(TreePath statement) {
    List<Marker> markers = new ArrayList<>();
    TreeWalk.forEach(
        statement,
        path -> {
          Marker marker = Marker.at(path, javac);
          if (marker != null) {
            markers.add(marker);
          }
        });
    return markers.stream().anyMatch(Marker::suspends);
  }
}
