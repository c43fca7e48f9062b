package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Finds the variables, lines and targets that a piece of the tree names. */
final class Mentions {
  private Mentions() {}

  /** The variables that the statement declares or uses, in order. */
  static Set<Variable> in(Stmt root) {
    Set<Variable> variables = new LinkedHashSet<>();
    visit(root, variables::add, use -> variables.add(use.variable()));
    return variables;
  }

  static void visit(Stmt root, Consumer<Variable> declarations, Consumer<Part.Use> uses) {
    Rewriter.visit(
        root,
        statement -> {
          if (statement instanceof Stmt.Declare declare) {
            declarations.accept(declare.variable());
          }
        },
        part -> {
          if (part instanceof Part.Binding binding) {
            declarations.accept(binding.variable());
          } else if (part instanceof Part.Use use) {
            uses.accept(use);
          }
        });
  }

  /** The user's lines that the statement has marks for. */
  static Set<Integer> lines(Stmt root) {
    Set<Integer> lines = new HashSet<>();
    new Rewriter() {
      @Override
      public Part.Line line(Part.Line line) {
        lines.add(line.number());
        return line;
      }
    }.statement(root);
    return lines;
  }

  static boolean jumpsTo(Target target, Stmt root) {
    return Rewriter.find(Stmt.Jump.class, root).stream().anyMatch(jump -> jump.target() == target);
  }

  /** Whether a lambda or class in the statement captures a variable. */
  static boolean captures(Stmt root) {
    return Rewriter.partsOf(root).stream()
        .anyMatch(part -> part instanceof Part.Use use && use.access() == Part.Access.CAPTURE);
  }
}
