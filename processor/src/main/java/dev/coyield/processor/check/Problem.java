package dev.coyield.processor.check;

import com.sun.source.tree.Tree;
import javax.tools.Diagnostic;

/** An error or a warning, and the tree that it is about. */
public record Problem(Diagnostic.Kind kind, Tree tree, String message) {
  public static Problem error(Tree tree, String message) {
    return new Problem(Diagnostic.Kind.ERROR, tree, "[coyield] " + message);
  }

  public static Problem warning(Tree tree, String message) {
    return new Problem(Diagnostic.Kind.WARNING, tree, "[coyield] " + message);
  }

  public boolean isError() {
    return kind == Diagnostic.Kind.ERROR;
  }
}
