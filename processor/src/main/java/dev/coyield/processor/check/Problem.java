package dev.coyield.processor.check;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.Tree;
import java.util.stream.Stream;
import javax.tools.Diagnostic;

/** An error or a warning, and the tree that it is about. */
public record Problem(Diagnostic.Kind kind, Tree tree, String message) {
  public static Problem error(Tree tree, String message) {
    return new Problem(Diagnostic.Kind.ERROR, tree, "[coyield] " + message);
  }

  public static Problem warning(Tree tree, String message) {
    return new Problem(Diagnostic.Kind.WARNING, tree, "[coyield] " + message);
  }

  /** The error for an exception in the processor itself. */
  public static Problem ofFault(Tree tree, Throwable failure) {
    if (failure instanceof StackOverflowError) {
      return error(tree, "This coroutine is nested too deeply to compile. Split it.");
    }
    String where =
        Stream.of(failure.getStackTrace())
            .limit(4)
            .map(frame -> "\n  at " + frame)
            .collect(joining());
    return error(
        tree,
        "This coroutine could not be compiled, through a fault in coyield. Please report it; moving code into plain methods may help meanwhile.\n"
            + failure
            + where);
  }

  public boolean isError() {
    return kind == Diagnostic.Kind.ERROR;
  }
}
