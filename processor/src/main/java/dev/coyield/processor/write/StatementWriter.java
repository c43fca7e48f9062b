package dev.coyield.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the statements of a lowered body. */
final class StatementWriter {
  /** In a comment, a backslash could start a Unicode escape, and a line break would end it. */
  private static final Pattern UNFIT_FOR_A_COMMENT = Pattern.compile("[\\\\\\p{Cntrl}]");

  private final Spelling spelling;
  private final LineMarks marks;
  private final Names names;
  private final String fileName;

  /** The loops and switches around the current statement, innermost first. */
  private final Deque<Stmt.Breakable> enclosing = new ArrayDeque<>();

  private final Map<Target, String> labels = new HashMap<>();
  private boolean needsLabel;

  StatementWriter(Spelling spelling, LineMarks marks, Names names, String fileName) {
    this.spelling = spelling;
    this.marks = marks;
    this.names = names;
    this.fileName = UNFIT_FOR_A_COMMENT.matcher(fileName).replaceAll("?");
  }

  CodeBlock contents(Stmt.Block block) {
    CodeBlock.Builder out = CodeBlock.builder();
    block.statements().forEach(statement -> out.add(statement(statement)));
    return out.build();
  }

  private CodeBlock statement(Stmt statement) {
    if (statement instanceof Stmt.Block block) {
      return declares(block) ? CodeBlock.of("$L\n", braced(block)) : contents(block);
    } else if (statement instanceof Stmt.Comment comment) {
      return CodeBlock.of("$L\n", Spelling.protect(comment.text()));
    } else if (statement instanceof Stmt.If choice) {
      return CodeBlock.of("$L\n", choice(choice));
    } else if (statement instanceof Stmt.Try attempt) {
      return attempt(attempt);
    } else if (statement instanceof Stmt.Labelled labelled) {
      return labelled(labelled);
    } else if (statement instanceof Stmt.Breakable breakable) {
      enclosing.push(breakable);
      CodeBlock code = breakable(breakable);
      enclosing.pop();
      String label = labels.get(breakable.target());
      return label == null ? code : CodeBlock.of("$L:\n$L", label, code);
    }
    return code(Code.of(simple(statement), "\n"));
  }

  private Code simple(Stmt statement) {
    if (statement instanceof Stmt.Copied copied) {
      return copied.code();
    } else if (statement instanceof Stmt.DeclareClass type) {
      return type.code();
    } else if (statement instanceof Stmt.Eval eval) {
      return Code.of(eval.expression(), ";");
    } else if (statement instanceof Stmt.Declare declare) {
      return declaration(declare.variable(), declare.value());
    } else if (statement instanceof Stmt.Jump jump) {
      return jump(jump).from(jump.line());
    } else if (statement instanceof Stmt.Sequence sequence) {
      List<Stmt> steps = Stmt.Block.of(sequence).statements();
      Code all = Code.join(" ", steps.stream().map(this::simple).toList());
      // The mark that makes a line count as machinery has to come before its brace.
      Part.Line unmarks = Part.Line.NONE.equals(all.firstLine()) ? Part.Line.NONE : null;
      return steps.size() == 1 ? all : Code.of("{ ", all, " }").from(unmarks);
    }
    throw new IllegalArgumentException("Lowering left a " + statement.getClass().getSimpleName());
  }

  private static Code declaration(Variable variable, @Nullable Code value) {
    Type type = variable.type();
    boolean needsVar = type instanceof Type.Inferred || type instanceof Type.Intersection;
    String modifier = variable.constant() == null ? "" : "final ";
    return value == null
        ? Code.of(type, " ", variable, ";")
        : Code.of(modifier, needsVar ? "var" : type, " ", variable, " = ", value, ";");
  }

  private Code jump(Stmt.Jump jump) {
    if (jump.target() == Target.METHOD) {
      return jump.value() == null
          ? Code.of("return done();")
          : Code.of("return finish(", jump.value(), ");");
    }
    boolean innermost =
        enclosing.stream()
            .filter(each -> !jump.continues() || !(each instanceof Stmt.Switch))
            .limit(1)
            .anyMatch(each -> each.target() == jump.target());
    String label =
        innermost && !needsLabel
            ? ""
            : " " + labels.computeIfAbsent(jump.target(), target -> target.label(names));
    return Code.of(jump.continues() ? "continue" : "break", label, ";");
  }

  private CodeBlock choice(Stmt.If choice) {
    CodeBlock then = CodeBlock.of("if ($L) $L", code(choice.condition()), braced(choice.then()));
    List<Stmt> rest = choice.otherwise().statements();
    if (rest.isEmpty()) {
      return then;
    }
    if (rest.size() > 1 || !(rest.get(0) instanceof Stmt.If next)) {
      return CodeBlock.of("$L else $L", then, braced(choice.otherwise()));
    }
    return CodeBlock.of("$L$Lelse $L", then, afterBrace(choice.then()), choice(next));
  }

  /**
   * javac gives code to the closing brace of a block that declares a variable, so that brace must
   * not share its line with the user's next condition.
   */
  private static String afterBrace(Stmt.Block block) {
    return declaresAnything(block) ? "\n" : " ";
  }

  private static boolean declaresAnything(Stmt statement) {
    if (statement instanceof Stmt.Labelled labelled) {
      return declaresAnything(labelled.body());
    }
    return statement instanceof Stmt.Declare
        || (statement instanceof Stmt.Block block
            && (declares(block)
                || block.statements().stream().anyMatch(StatementWriter::declaresAnything)));
  }

  private CodeBlock breakable(Stmt.Breakable statement) {
    if (statement instanceof Stmt.Switch choice) {
      CodeBlock.Builder out = CodeBlock.builder().add("switch ($L) {\n$>", code(choice.selector()));
      for (Stmt.Case arm : choice.cases()) {
        List<Stmt> group = arm.body().statements();
        if (choice.arrows()
            || (group.size() == 1 && group.get(0) instanceof Stmt.Block only && declares(only))) {
          out.add(
              "$L$L $L\n", code(arm.labels()), choice.arrows() ? " ->" : ":", braced(arm.body()));
        } else {
          out.add("$L:\n$>$L$<", code(arm.labels()), contents(arm.body()));
        }
      }
      return out.add("$<}\n").build();
    } else if (statement instanceof Stmt.DoLoop loop) {
      return CodeBlock.of("do $L while ($L);\n", braced(loop.body()), code(loop.condition()));
    }
    Stmt.Loop loop = (Stmt.Loop) statement;
    Code condition = loop.condition() == null ? Code.of("true") : loop.condition();
    List<Code> updates =
        loop.updates().stream().map(each -> ((Stmt.Eval) each).expression()).toList();
    Code head =
        updates.isEmpty()
            ? Code.of("while (", condition, ")")
            : Code.of("for (; ", condition, "; ", Code.join(", ", updates), ")");
    return CodeBlock.of("$L $L\n", code(head), braced(loop.body()));
  }

  private CodeBlock labelled(Stmt.Labelled labelled) {
    Stmt.Block body = labelled.body();
    CodeBlock inside = contents(body);
    String label = labels.get(labelled.target());
    if (label == null) {
      return declares(body) ? CodeBlock.of("{\n$>$L$<}\n", inside) : inside;
    }
    boolean single = body.statements().size() == 1 && body.statements().get(0) instanceof Stmt.Try;
    return CodeBlock.of(single ? "$L:\n$L" : "$L: {\n$>$L$<}\n", label, inside);
  }

  private CodeBlock attempt(Stmt.Try attempt) {
    CodeBlock.Builder out = CodeBlock.builder().add("try $L", braced(attempt.body()));
    for (Stmt.Catch clause : attempt.catches()) {
      Code parameter = Code.of(clause.types(), " ", clause.parameter());
      out.add(" catch ($L) $L", code(parameter), braced(clause.body()));
    }
    return out.add("\n").build();
  }

  private CodeBlock braced(Stmt.Block block) {
    List<Stmt> statements = block.statements();
    return statements.size() == 1 && statements.get(0) instanceof Stmt.Block only
        ? braced(only)
        : CodeBlock.of("{\n$>$L$<}", contents(block));
  }

  /** Whether the block needs its braces to keep a name from what follows. */
  private static boolean declares(Stmt.Block block) {
    for (Stmt statement : block.statements()) {
      if ((statement instanceof Stmt.Declare declare
              && declare.variable().role() != Variable.Role.TRANSIENT)
          || statement instanceof Stmt.DeclareClass
          || binds(statement instanceof Stmt.Copied copied ? copied.code() : null)
          || binds(statement instanceof Stmt.If choice ? choice.condition() : null)
          || binds(statement instanceof Stmt.Loop loop ? loop.condition() : null)
          || binds(statement instanceof Stmt.DoLoop loop ? loop.condition() : null)) {
        return true;
      }
    }
    return false;
  }

  private static boolean binds(@Nullable Code code) {
    return code != null && code.parts().stream().anyMatch(Part.Binding.class::isInstance);
  }

  /** JavaPoet works on each piece twice, so all text between two types is given as one. */
  CodeBlock code(Code code) {
    CodeBlock.Builder out = CodeBlock.builder();
    StringBuilder text = new StringBuilder();
    append(code, text, out);
    return out.add("$L", text.toString()).build();
  }

  private void append(Code code, StringBuilder text, CodeBlock.Builder out) {
    for (Part part : code.parts()) {
      if (part instanceof Part.TypeUse use && use.type() instanceof Type.Primitive primitive) {
        text.append(primitive.keyword());
      } else if (part instanceof Part.TypeUse use) {
        out.add("$L", text.toString()).add(spelling.inCode(use.type()));
        text.setLength(0);
      } else if (part instanceof Part.Exit exit) {
        needsLabel = exit.needsLabel();
        Code jump = simple(exit.statement());
        needsLabel = false;
        append(jump, text, out);
      } else {
        text.append(text(part));
      }
    }
  }

  private String text(Part part) {
    if (part instanceof Part.Text text) {
      return Spelling.protect(text.text());
    } else if (part instanceof Part.Line line) {
      return marks.userLine(line);
    } else if (part instanceof Part.Location location) {
      return Spelling.protect(" // " + fileName + ":" + location.line());
    } else if (part instanceof Part.Use use) {
      return use.variable().name();
    } else if (part instanceof Part.Field field) {
      return field.name();
    } else if (part instanceof Part.Binding binding) {
      return binding.variable().name();
    }
    throw new IllegalArgumentException("Lowering left a " + part.getClass().getSimpleName());
  }
}
