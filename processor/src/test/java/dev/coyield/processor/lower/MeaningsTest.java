package dev.coyield.processor.lower;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import dev.coyield.processor.tree.Variable;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each way in which a name could come to mean another variable is refused, with its line. */
final class MeaningsTest {
  private static final Variable BINDING =
      new Variable("word", KnownTypes.OBJECT, Variable.Role.BINDING);
  private static final Variable LOCAL =
      new Variable("word", KnownTypes.OBJECT, Variable.Role.LOCAL);
  private static final Code TEST =
      Code.of(new Part.Line(7), "!(o instanceof String ", new Part.Binding(BINDING), ")");

  @Test
  void bindingMayOutliveAnIfButNotALoop() {
    Meanings.check(Stmt.Block.of(Stmt.when(TEST, Stmt.throwing("e")), use(BINDING)), Set.of());
    Stmt loop = new Stmt.Loop(Target.unlabelled("loop"), TEST, Stmt.Block.of(), List.of());
    assertRefused(Set.of(), loop, use(BINDING));
  }

  @Test
  void bindingSharesItsNameWithNoFieldAndNoLocal() {
    assertRefused(Set.of("word"), Stmt.when(TEST), use(BINDING));
    assertRefused(Set.of(), Stmt.Block.of(Stmt.when(TEST)), new Stmt.Declare(LOCAL, null));
  }

  @Test
  void localHidesNoFieldThatIsRead() {
    Stmt field = use(new Part.Field("word"));
    Meanings.check(
        Stmt.Block.of(Stmt.Block.of(new Stmt.Declare(LOCAL, null)), field), Set.of("word"));
    assertRefused(Set.of("word"), new Stmt.Declare(LOCAL, null), field);
  }

  @Test
  void localIsUsedOnlyInItsBlock() {
    assertRefused(Set.of("word"), Stmt.Block.of(new Stmt.Declare(LOCAL, null)), use(LOCAL));
  }

  private static Stmt use(Object name) {
    return new Stmt.Eval(Code.of(new Part.Line(7), "say(", name, ")"));
  }

  private static void assertRefused(Set<String> fields, Stmt... body) {
    Stmt.Block block = Stmt.Block.of(new Stmt.Eval(Code.of(new Part.Line(7))), Stmt.sequence(body));
    assertThat(assertThrows(IllegalStateException.class, () -> Meanings.check(block, fields)))
        .hasMessageThat()
        .isEqualTo("On line 7, 'word' might come to mean another variable.");
  }
}
