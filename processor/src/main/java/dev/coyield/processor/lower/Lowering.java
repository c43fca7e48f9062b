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
    body = LoopBindings.confine(body, names);
    body = new LongChains().block(body);
    body = new ForEachLoops(names).block(body);
    body = new Desugaring(names).block(body);
    assert Invariants.isDesugared(body);
    body = SwitchLowering.lower(body, names, at);
    assert Invariants.switchesOnlyOnArms(body);
    body = new LoopHeads().block(body);
    assert Invariants.hasPlainLoopHeads(body);
    body = new Spilling(names).block(body);
    assert Invariants.suspendsOnlyInStatements(body);
    body = Reachability.prune(body);
    Numbering numbering = new Numbering(method.kind(), method.staying());
    body = numbering.block(body);
    body = new Catches(names).block(body);
    assert Invariants.suspendsInNoCatch(body);
    body = Finalizers.lower(body, method);
    assert Invariants.hasNoFinally(body) && Invariants.hasAscendingPoints(body);
    Stmt.Block beforeStorage = Reachability.prune(body);

    Storage storage = Storage.choose(beforeStorage, method);
    body = new Clearing(storage).clear(storage.runs());
    assert Invariants.landsInRuns(body);
    Captures captures = new Captures(storage, names);
    body = captures.block(body);
    assert Invariants.capturesNoField(body, storage::keeps);
    body = new BindingNames(method, storage).block(body);
    body = new Hoisting(storage, method, at).block(body);
    assert Invariants.namesStoredVariablesByTheirPlace(body, storage::keeps);
    body = new ResumeDispatch(at, numbering.points()).guardMethod(body);
    assert Invariants.isPlainJava(body);
    body = Reachability.prune(body);
    Meanings.check(body, storage.fieldNames());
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
