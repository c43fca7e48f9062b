package dev.coyield.processor.fuzz;

import dev.coyield.processor.fuzz.Scope.Access;
import dev.coyield.processor.fuzz.Scope.Construct;
import dev.coyield.processor.fuzz.Scope.Target;
import java.util.List;

/** Makes loops. Each counts to a small bound or asks {@link Probe#more}, so each ends. */
final class Loops {
  private static final List<String> CONDITIONS =
      List.of(
          "t.more()",
          "t.more() && %boolean",
          "(%boolean || t.coin()) && t.more()",
          "t.more() | t.zero(%int) > 0",
          "Co.await(t.later(t.more()))");

  private record Source(Type variable, String template) {}

  private static final List<Source> SOURCES =
      List.of(
          new Source(Type.INT, "$int[]"),
          new Source(Type.LONG, "$int[]"),
          new Source(Type.BOXED_INT, "$int[]"),
          new Source(Type.DOUBLE, "$Integer[]"),
          new Source(Type.INT, "Arrays.asList(%int, %int)"),
          new Source(Type.OBJECT, "Arrays.asList($any, $any)"),
          new Source(Type.NODE, "Arrays.asList($Node, $Node)"),
          new Source(Type.COLOR, "Color.values()"));

  /** A loop over one of these needs a try, although it closes nothing. */
  private static final List<Source> LEFT_OPEN =
      List.of(
          new Source(Type.STRING, "t.iterable($String, $String)"),
          new Source(Type.INT, "Sources.held(t, $Integer, $Integer)"),
          new Source(Type.STRING, "Co.each(t.channel($String, $String))"));

  private static final List<Source> CLOSED =
      List.of(
          new Source(Type.INT, "Sources.rows(t, $Integer, $Integer)"),
          new Source(Type.STRING, "Sources.table(t, $String, $String)"),
          new Source(Type.OBJECT, "Sources.bag(t, $String, $String)"),
          new Source(Type.INT, "Co.each(Sources.pages(t, $Integer, $Integer))"),
          new Source(Type.NODE, "Co.each(Sources.pages(t, $Node, $Node))"));

  private final BodyGenerator body;
  private final Dice dice;

  Loops(BodyGenerator body, Dice dice) {
    this.body = body;
    this.dice = dice;
  }

  Code loop(Scope outer) {
    Target target = body.jumps.target(Construct.LOOP, outer);
    Scope scope = outer.inside(target);
    if (scope.inCoroutine && scope.allowsTry && dice.percent(25)) {
      return closing(target, scope);
    }
    Code loop =
        dice.<Code>choice()
            .or(3, () -> withBody("while (" + condition(scope) + ")", scope))
            .or(3, () -> doLoop(target, scope))
            .or(3, () -> counted(scope))
            .or(2, () -> generalFor(scope))
            .or(4, () -> forEach(dice.pick(SOURCES), scope))
            .or(scope.allowsTry ? 2 : 0, () -> forEach(pick(LEFT_OPEN, scope), scope))
            .or(3, () -> endless(target, scope))
            .or(2, () -> matching(scope))
            .take();
    return body.jumps.labelled(target, loop);
  }

  private String condition(Scope scope) {
    return body.fill(body.expressions.pick(CONDITIONS, scope), scope);
  }

  private Code withBody(String head, Scope scope) {
    return Code.of(head + " " + body.statements.substatement(scope).text());
  }

  private Code doLoop(Target target, Scope scope) {
    Code block = body.statements.substatement(scope);
    String condition = dice.percent(20) ? "false" : condition(scope);
    return new Code(
        "do " + block.text() + " while (" + condition + ");\n",
        block.completes() || body.jumps.isContinued(target));
  }

  private Code counted(Scope scope) {
    String i = body.reserveName(scope);
    scope.allow(i, Type.INT, i, Access.READ_CHANGING);
    String bound = dice.pick("2", "3", "(%int & 3)");
    String step = dice.pick(i + "++", "++" + i, i + " += 1 + t.zero(%int)", i + "++, t.log($any)");
    String head = "for (int " + i + " = 0; " + i + " < " + bound + "; " + step + ")";
    return withBody(body.fill(head, scope), scope);
  }

  private Code generalFor(Scope scope) {
    String start =
        dice.<String>choice()
            .or(1, () -> "")
            .or(1, () -> body.fill("@int = %int, t.log($any)", scope))
            .or(3, () -> body.declarations.variables(scope))
            .take();
    List<String> updates = List.of("", "@int += %int", "@int++, @String += %num", "Co.yield()");
    String update = body.fill(body.expressions.pick(updates, scope), scope);
    return withBody("for (" + start + "; " + condition(scope) + "; " + update + ")", scope);
  }

  /** A for-each that makes a generator. The twin has to close that by hand. */
  private Code closing(Target target, Scope scope) {
    String twin = "loop" + target.id();
    Source source = pick(CLOSED, scope);
    Source noted = new Source(source.variable(), "`" + twin + ".of(`" + source.template() + "`)`");
    String loop = body.jumps.labelled(target, forEach(noted, scope)).text().strip();
    return Code.of(
        "`{ var "
            + twin
            + " = co.loop(); try { `"
            + loop
            + "` }"
            + Tries.NOTING
            + " finally { "
            + twin
            + ".close(); } }`");
  }

  private Source pick(List<Source> sources, Scope scope) {
    return dice.pick(
        sources.stream()
            .filter(each -> body.canAwait(scope) || !each.template().contains("Co."))
            .toList());
  }

  private Code forEach(Source source, Scope scope) {
    String name = body.reserveName(scope);
    String items = body.fill(source.template(), scope);
    scope.allow(name, source.variable(), body.localAccess());
    Code loop =
        withBody("for (" + source.variable().source + " " + name + " : " + items + ")", scope);
    boolean hasTry = !SOURCES.contains(source) && !source.template().contains("t.channel");
    return hasTry ? new Code(Tries.inTry(loop.text()), true) : loop;
  }

  private Code endless(Target target, Scope scope) {
    Code exit =
        dice.percent(70) ? body.jumps.make("break", target, scope) : body.jumps.leave(scope);
    String block = "{\nif (!t.more()) " + exit.text() + body.statements.block(scope).text() + "}";
    return Code.abrupt(
        dice.pick(
            "while (true) " + block,
            "while (FOREVER) " + block,
            "for (;;) " + block,
            "for (; 1 < 2; t.log()) " + block,
            "do " + block + " while (true);"));
  }

  /** A pattern in the condition, whose binding is in scope in the body and the update. */
  private Code matching(Scope scope) {
    String test = "t.more() && " + body.patterns.bind(scope, 1);
    if (dice.percent(50)) {
      return withBody("while (" + test + ")", scope);
    }
    return withBody(
        "for (; " + test + "; " + body.fill("t.log($any, $Object)", scope) + ")", scope);
  }
}
