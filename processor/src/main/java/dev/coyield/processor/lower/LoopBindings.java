package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ends the scope of a loop's bindings with the loop. Whether javac lets them outlive it depends on
 * the {@code break}s inside, which later passes add, and javac 17 counts every one.
 *
 * <pre>{@code
 * while (!(o instanceof Cat cat)) {   →  Cat catFound;
 *   if (c) return;                       bindings: {
 * }                                        while (!(o instanceof Cat catMatch && keep(catFound = catMatch))) { ... }
 * pet(cat);                                break bindings;
 *                                        }
 *                                        Cat cat = catFound;
 *                                        pet(cat);
 * }</pre>
 *
 * <p>A loop that suspends needs only the block, as {@link Storage} gives a field to each binding
 * that is used after it. A copied loop that no jump leaves stays as it is.
 *
 * <p>The {@code break} is for javac. Without it, javac can go on taking the binding's slot for
 * assigned, and write stack map frames for a later {@code switch} that the JVM refuses.
 */
final class LoopBindings extends Rewriter {
  private final Stmt.Block wholeBody;
  private final Names names;
  private final Suspensions suspensions = new Suspensions();
  private @Nullable Map<Variable, Integer> allUses;

  /** A binding that is used after its loop, the pattern's new variable, and what passes it on. */
  private record Outliving(Variable binding, Variable match, Variable found) {
    Code value() {
      return binding.type().approximated() instanceof Type.Intersection both
          ? Code.of("(", both, ") ", found)
          : Code.of(found);
    }
  }

  private LoopBindings(Stmt.Block wholeBody, Names names) {
    this.wholeBody = wholeBody;
    this.names = names;
  }

  static Stmt.Block confine(Stmt.Block body, Names names) {
    return new LoopBindings(body, names).block(body);
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.BindingLoop marked) {
      return asStatements(marked.loop());
    }
    if (statement instanceof Stmt.Copied copied
        && firstPart(copied.code()) instanceof Part.BindingLoop loop
        && isLeftByAJump(loop)) {
      Code bare =
          copied.code().replace(part -> part instanceof Part.BindingLoop ? loop.code() : part);
      return asStatements(new Stmt.Copied(bare, copied.completes()));
    }
    return statement.rebuild(this);
  }

  @Override
  public Object part(Part part) {
    if (part instanceof Part.BindingLoop loop) {
      return isLeftByAJump(loop) ? asText(loop) : code(loop.code());
    }
    return part.rebuild(this);
  }

  private static @Nullable Part firstPart(Code code) {
    for (Part part : code.parts()) {
      if (!(part instanceof Part.Line)) {
        return part;
      }
    }
    return null;
  }

  private static boolean isLeftByAJump(Part.BindingLoop loop) {
    return partsOf(new Stmt.Eval(loop.code())).stream().anyMatch(Part.Exit.class::isInstance);
  }

  private Stmt asStatements(Stmt loop) {
    List<Outliving> outliving = suspensions.in(loop) ? List.of() : outliving(loop);
    Target end = Target.unlabelled("bindings");
    List<Stmt> steps = new ArrayList<>();
    outliving.forEach(each -> steps.add(new Stmt.Declare(each.found(), null)));
    Stmt passing = passingOn(outliving).statement(statement(loop));
    steps.add(new Stmt.Labelled(end, Stmt.Block.of(passing, Stmt.Jump.leave(end))));
    outliving.forEach(each -> steps.add(new Stmt.Declare(each.binding(), each.value())));
    return new Stmt.Sequence(steps);
  }

  /** The same inside copied code. */
  private Code asText(Part.BindingLoop loop) {
    List<Outliving> outliving = outliving(new Stmt.Eval(loop.code()));
    String label = names.fresh("bindings");
    List<Object> text = new ArrayList<>();
    for (Outliving each : outliving) {
      text.add(Code.of(each.found().type(), " ", new Part.Binding(each.found()), "; "));
    }
    text.add(Code.of(label, ": { ", passingOn(outliving).code(code(loop.code()))));
    text.add(loop.completes() ? " break " + label + "; }" : " }");
    for (Outliving each : outliving) {
      text.add(Code.of(" var ", new Part.Binding(each.binding()), " = ", each.value(), ";"));
    }
    return Code.of(text.toArray());
  }

  private List<Outliving> outliving(Stmt loop) {
    if (allUses == null) {
      allUses = uses(wholeBody);
    }
    Map<Variable, Integer> inside = uses(loop);
    List<Outliving> outliving = new ArrayList<>();
    for (Part part : partsOf(loop)) {
      if (part instanceof Part.Binding declared
          && allUses.getOrDefault(declared.variable(), 0)
              > inside.getOrDefault(declared.variable(), 0)) {
        Variable binding = declared.variable();
        Type spelled = binding.type().approximated();
        outliving.add(
            new Outliving(
                binding,
                names.copyOf(binding, "Match", binding.type()),
                names.temporary(
                    binding.name() + "Found",
                    spelled instanceof Type.Intersection ? KnownTypes.OBJECT : spelled)));
      }
    }
    return outliving;
  }

  private static Map<Variable, Integer> uses(Stmt root) {
    Map<Variable, Integer> counts = new HashMap<>();
    Mentions.visit(root, declared -> {}, use -> counts.merge(use.variable(), 1, Integer::sum));
    return counts;
  }

  /** Makes the loop's patterns bind other names, and store their values. */
  private static Rewriter passingOn(List<Outliving> outliving) {
    return new Rewriter() {
      @Override
      public Object part(Part part) {
        if (part instanceof Part.TestStart test) {
          List<Variable> rest = staying(test.bindings(), outliving);
          return Code.of(rest.equals(test.bindings()) ? "" : "(", new Part.TestStart(rest));
        } else if (part instanceof Part.TestEnd test) {
          return storing(test, outliving);
        }
        for (Outliving each : outliving) {
          if (part instanceof Part.Binding declared && declared.variable() == each.binding()) {
            return new Part.Binding(each.match());
          } else if (part instanceof Part.Use use && use.variable() == each.binding()) {
            boolean mustBeFinal = use.access() == Part.Access.CAPTURE;
            return new Part.Use(mustBeFinal ? each.match() : each.found(), use.access());
          }
        }
        return part.rebuild(this);
      }
    };
  }

  private static Code storing(Part.TestEnd test, List<Outliving> outliving) {
    List<Variable> rest = staying(test.bindings(), outliving);
    Code code = Code.of(new Part.TestEnd(rest));
    for (Outliving each : outliving) {
      if (test.bindings().contains(each.binding())) {
        Code store = Code.of(each.found().written(), " = ", each.match());
        code = Code.of(code, " && ", KnownTypes.STEPS, ".keep(", store, ")");
      }
    }
    return rest.equals(test.bindings()) ? code : Code.of(code, ")");
  }

  private static List<Variable> staying(List<Variable> bindings, List<Outliving> outliving) {
    List<Variable> rest = new ArrayList<>(bindings);
    outliving.forEach(each -> rest.remove(each.binding()));
    return rest;
  }
}
