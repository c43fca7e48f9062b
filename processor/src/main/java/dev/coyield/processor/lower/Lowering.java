package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Stmt;
import java.util.EnumSet;
import java.util.Set;

/** Runs the passes in order. */
public final class Lowering {
  private Lowering() {}

  public static Machine lower(Method method) {
    Names names = method.names();
    String at = names.fresh("at");
    Set<Machine.Helper> helpers = EnumSet.noneOf(Machine.Helper.class);

    Stmt.Block body = method.body();
    body = new Desugaring(names).block(body);
    body = new Matches(names).block(body);
    body = new LoopHeads().block(body);
    body = new Spilling(names, helpers).block(body);
    body = Reachability.prune(body);
    Numbering numbering = new Numbering();
    body = numbering.block(body);
    body = new Catches(names).block(body);
    body = Finalizers.lower(body, method.elementType(), names);
    body = Reachability.prune(body);

    Storage storage = Storage.choose(body, method);
    body = new Clearing(storage).clear(storage.runs());
    body = new Captures(storage, names, helpers).block(body);
    body = new Hoisting(storage, at, helpers).block(body);
    body = new Guards(at, numbering.points()).guardMethod(body);
    body = Reachability.prune(body);
    return new Machine(
        method, at, storage.fields(), storage.arguments(), body, numbering.points(), helpers);
  }
}
