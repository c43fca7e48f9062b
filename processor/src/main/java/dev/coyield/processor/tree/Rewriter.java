package dev.coyield.processor.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies a tree. A pass overrides the methods for what it changes. */
public class Rewriter {
  public Stmt statement(Stmt statement) {
    return statement.rebuild(this);
  }

  /** Returns what replaces the part: anything that {@link Code#of} takes. */
  public Object part(Part part) {
    return part.rebuild(this);
  }

  public Code code(Code code) {
    return code.replace(this::part);
  }

  /** Sees every line mark: those in code, and those of jumps and suspensions. */
  public Part.Line line(Part.Line line) {
    return line;
  }

  public final Stmt.Block block(Stmt.Block block) {
    return Stmt.Block.of(statement(block));
  }

  public final @Nullable Code optional(@Nullable Code code) {
    return code == null ? null : code(code);
  }

  public final List<Stmt> each(List<Stmt> statements) {
    List<Stmt> rewritten = new ArrayList<>(statements.size());
    for (Stmt statement : statements) {
      rewritten.add(statement(statement));
    }
    return rewritten;
  }

  /** Replaces each jump in a statement, also those inside copied code. */
  public static Stmt replaceJumps(Stmt root, Function<Stmt.Jump, Stmt> replacement) {
    return new Rewriter() {
      @Override
      public Stmt statement(Stmt statement) {
        Stmt rebuilt = statement.rebuild(this);
        return rebuilt instanceof Stmt.Jump jump ? replacement.apply(jump) : rebuilt;
      }
    }.statement(root);
  }

  /** Shows every statement and part under the root to the visitors, in source order. */
  public static void visit(Stmt root, Consumer<Stmt> statements, Consumer<Part> parts) {
    new Rewriter() {
      @Override
      public Stmt statement(Stmt statement) {
        statements.accept(statement);
        statement.rebuild(this);
        return statement;
      }

      @Override
      public Code code(Code code) {
        for (Part part : code.parts()) {
          parts.accept(part);
          part.rebuild(this);
        }
        return code;
      }
    }.statement(root);
  }

  /** Every statement of one kind under the root, in source order. */
  public static <S extends Stmt> List<S> find(Class<S> kind, Stmt root) {
    List<S> found = new ArrayList<>();
    visit(
        root,
        statement -> {
          if (kind.isInstance(statement)) {
            found.add(kind.cast(statement));
          }
        },
        part -> {});
    return found;
  }

  /** Every part under the root, in source order. */
  public static List<Part> partsOf(Stmt root) {
    List<Part> parts = new ArrayList<>();
    visit(root, statement -> {}, parts::add);
    return parts;
  }
}
