package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.Stmt;

/** Runs the passes in order. */
public final class Lowering {
  private Lowering() {}

  public static Machine lower(Method method) {
    Names names = method.names();
    String at = names.fresh("at");

    Stmt.Block body = new Visibility().block(method.body());
    body = new Desugaring(names).block(body);
    body = new SwitchLowering(names, at).block(body);
    body = new LoopHeads().block(body);
    body = new Spilling(names).block(body);
    body = Reachability.prune(body);
    Numbering numbering = new Numbering();
    body = numbering.block(body);
    body = new Catches(names).block(body);
    body = Finalizers.lower(body, method.elementType(), names);
    Stmt.Block beforeStorage = Reachability.prune(body);

    Storage storage = Storage.choose(beforeStorage, method);
    body = new Clearing(storage).clear(storage.runs());
    Captures captures = new Captures(storage, names);
    body = captures.block(body);
    body = new Hoisting(storage, method, at).block(body);
    body = new ResumeDispatch(at, numbering.points()).guardMethod(body);
    body = Reachability.prune(body);
    return new Machine(
        method,
        at,
        storage.fields(),
        captures.capturedParameters(),
        body,
        numbering.points(),
        beforeStorage,
        storage.fieldOfEach(),
        null);
  }
}
