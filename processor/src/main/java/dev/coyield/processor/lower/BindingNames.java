package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.HashMap;
import java.util.Map;

/**
 * Renames each binding that stays a local and shares its name with another variable. However far
 * javac then lets its scope reach, it hides nothing, and nothing can be mistaken for it.
 *
 * <pre>{@code
 * String word; ... if (!(o instanceof String word)) ...   →  if (!(o instanceof String word2)) ...
 * }</pre>
 */
final class BindingNames extends Rewriter {
  private final Method method;
  private final Storage storage;
  private final Map<Variable, Variable> renamed = new HashMap<>();

  BindingNames(Method method, Storage storage) {
    this.method = method;
    this.storage = storage;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare
        && declare.variable().role() == Variable.Role.BINDING) {
      return new Stmt.Declare(declared(declare.variable()), optional(declare.value()));
    }
    return statement.rebuild(this);
  }

  @Override
  public Object part(Part part) {
    if (part instanceof Part.Binding binding) {
      return new Part.Binding(declared(binding.variable()));
    } else if (part instanceof Part.Use use && renamed.containsKey(use.variable())) {
      return new Part.Use(renamed.get(use.variable()), use.access());
    }
    return part.rebuild(this);
  }

  private Variable declared(Variable binding) {
    if (storage.keeps(binding) || !method.repeated().contains(binding.name())) {
      return binding;
    }
    return renamed.computeIfAbsent(
        binding, key -> new Variable(method.names().alias(key.name()), key.type(), key.role()));
  }
}
