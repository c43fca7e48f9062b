package dev.coyield.processor.lower;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Each invariant sees what its pass should have removed, however deep that lies. */
final class InvariantsTest {
  private static final Part.Line LINE = new Part.Line(1);
  private static final Variable LOCAL = new Variable("x", KnownTypes.INT, Variable.Role.LOCAL);
  private static final Code AWAIT =
      Code.of(new Part.Await(Suspension.AWAIT, Code.of("job"), null, KnownTypes.BOOLEAN, 1, 0));

  @Test
  void everyCompilationOfTheTestsChecksThem() {
    assertThat(Lowering.class.desiredAssertionStatus()).isTrue();
  }

  @Test
  void desugaring() {
    assertSees(Invariants::isDesugared, new Stmt.Assert(Code.of("ok"), null));
  }

  @Test
  void switches() {
    assertSees(
        Invariants::switchesOnlyOnArms,
        new Stmt.Switch(
            Target.unlabelled("cases"),
            Code.of(LOCAL),
            KnownTypes.INT,
            Stmt.Matching.CONSTANTS,
            false,
            List.of()));
  }

  @Test
  void loopHeads() {
    Target loop = Target.unlabelled("loop");
    assertSees(Invariants::hasPlainLoopHeads, new Stmt.DoLoop(loop, Stmt.Block.of(), AWAIT));
    assertSees(
        Invariants::hasPlainLoopHeads,
        new Stmt.Loop(loop, null, Stmt.Block.of(), List.of(new Stmt.Eval(captured()))));
  }

  @Test
  void spilling() {
    assertSees(Invariants::suspendsOnlyInStatements, new Stmt.Eval(AWAIT));
  }

  @Test
  void numbering() {
    assertSees(Invariants::hasAscendingPoints, Stmt.sequence(point(2), point(1)));
  }

  @Test
  void handlers() {
    Stmt.Catch clause = new Stmt.Catch(Code.of("Exception"), LOCAL, Stmt.Block.of(point(1)));
    assertSees(
        Invariants::suspendsInNoCatch, new Stmt.Try(Stmt.Block.of(), List.of(clause), null, LINE));
    assertSees(
        Invariants::hasNoFinally, new Stmt.Try(Stmt.Block.of(), List.of(), Stmt.Block.of(), LINE));
  }

  @Test
  void runs() {
    assertSees(Invariants::landsInRuns, new Stmt.Run(Stmt.Block.of(point(1))));
  }

  @Test
  void storedVariables() {
    assertSees(body -> Invariants.capturesNoField(body, LOCAL::equals), new Stmt.Eval(captured()));
    assertSees(
        body -> Invariants.namesStoredVariablesByTheirPlace(body, LOCAL::equals),
        Stmt.assign(LOCAL, 1));
  }

  @Test
  void dispatch() {
    assertSees(Invariants::isPlainJava, point(1));
  }

  private static Code captured() {
    return Code.of(LOCAL).captured();
  }

  private static Stmt point(int number) {
    return new Stmt.Suspend(Suspension.YIELD, null, 1, 0).numbered(number);
  }

  private static void assertSees(Predicate<Stmt> invariant, Stmt violation) {
    Stmt harmless = new Stmt.Eval(Code.of("work()"));
    assertThat(invariant.test(Stmt.when(Code.of("c"), harmless))).isTrue();
    assertThat(invariant.test(Stmt.when(Code.of("c"), harmless, violation))).isFalse();
  }
}
