package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.save.Temporaries.Temporary;
import dev.coyield.processor.save.Wording.Phrase;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Makes the rows of the places at which something can be saved: the start, and each suspension
 * point, lambda and block. The facts whose names end in 1 are those by which format 1 knows the
 * place.
 */
final class PlaceRows {
  private static final String VOID = "java.lang.Void";

  private final SaveableMethod source;
  private final Machine machine;
  private final Body body;
  private final Javac javac;
  private final Fingerprints fingerprints;
  private final TypeText types;
  private final Wording wording;
  private final BodyOutline outline;
  private final Temporaries temporaries;
  private final Needs needs;
  private final Labels labels;
  private final String outlineHash;

  PlaceRows(
      SaveableMethod source,
      Machine machine,
      TypeText types,
      Wording wording,
      BodyOutline outline,
      Temporaries temporaries,
      Needs needs) {
    this.source = source;
    this.machine = machine;
    this.body = source.body();
    this.javac = body.javac();
    this.fingerprints = source.fingerprints();
    this.types = types;
    this.wording = wording;
    this.outline = outline;
    this.temporaries = temporaries;
    this.needs = needs;
    this.labels =
        new Labels(
            body.method().path().getLeaf(),
            source.points().values(),
            Stream.concat(source.allLambdas().stream(), source.blocks().stream()).toList());
    this.outlineHash =
        Fingerprints.hash(outline.rows().stream().map(Row::storedText).collect(joining("\n")));
  }

  List<Row> all(Function<Tree, Integer> blockNumbers) {
    labels.check(source::warn);
    TreePath method = body.method().path();
    List<Row> rows = new ArrayList<>();
    rows.add(needs.atStart(new Row("start").add("line", machine.method().line())));
    Identities points =
        new Identities(method, List.copyOf(source.points().values()), this::oldTextOf);
    for (int point = 1; point <= machine.points().size(); point++) {
      rows.add(point(point, points));
    }
    Identities lambdas =
        new Identities(method, source.allLambdas(), path -> fingerprints.of(path.getLeaf()));
    source.lambdas().forEach(moved -> rows.add(lambda(moved, lambdas)));
    for (TreePath block : source.blocks()) {
      Tree tree = block.getLeaf();
      rows.add(
          located("block", body.line(tree), block)
              .add("part", outline.placeOf(tree))
              .addUnstored("block", blockNumbers.apply(tree)));
    }
    return rows;
  }

  /** The facts by which a point, a lambda or a block is found again. */
  private Row located(String kind, int line, TreePath site) {
    Tree tree = site.getLeaf();
    String claim = Fingerprints.hash(outlineHash + " " + outline.claimNumberOf(tree));
    return new Row(kind)
        .add("line", line)
        .add("statement", outline.numberOf(tree))
        .add("label", labels.of(site))
        .add("claim", "was_" + claim.substring(0, 8));
  }

  private Row point(int number, Identities identities) {
    Machine.Point point = machine.points().get(number - 1);
    TreePath path = requireNonNull(source.points().get(point.site()));
    String part = partOf(point);
    Row row = located("point", point.line(), path).add("part", part);
    identities.describe(path, row);
    addResult(row, path);
    row.add("awaits", source.constants().awaitedAt(path));

    Surroundings around = Surroundings.of(path);
    List<Temporary> own = temporaries.at(number, around);
    if (own.stream().anyMatch(each -> each.variable().purpose() instanceof Purpose.Operand)) {
      List<String> old =
          around.expressions().stream().map(each -> fingerprints.of(each.getLeaf())).toList();
      row.add("operands", wording.text(Phrase.of(around.values(javac))))
          .addUnstored("operands1", Fingerprints.ofAll(old));
    }
    boolean isClosing = part.equals("close");
    addFinally(row, around.tries(), isClosing ? List.of(loopAround(path)) : List.of());
    return needs.atPoint(row, path, isClosing, own);
  }

  /** Tells apart the hidden points of one loop over {@code Co.each}. */
  private static String partOf(Machine.Point point) {
    return switch (point.kind()) {
      case NEXT_ELEMENT -> "next";
      case CLOSE_LOOP -> "close";
      default -> "";
    };
  }

  /** The hand-over of an async generator is a loop of its own. */
  private static TreePath loopAround(TreePath point) {
    TreePath path = point;
    while (!(path.getLeaf() instanceof EnhancedForLoopTree
        || path.getLeaf() instanceof ReturnTree)) {
      path = path.getParentPath();
    }
    return path;
  }

  private void addResult(Row row, TreePath point) {
    String result = "void";
    if (Marker.at(point, javac) == Marker.AWAIT) {
      result = types.of(body.projection().of(point));
    } else if (point.getLeaf() instanceof ReturnTree && machine.method().kind().hasResult()) {
      result = types.of(machine.method().elementType());
    }
    boolean isDropped = point.getParentPath().getLeaf() instanceof ExpressionStatementTree;
    row.add("result", isDropped && result.equals(VOID) ? "void" : result);
    if (!result.equals("void") && !result.equals(VOID)) {
      row.add("literals", Literals.hashesIn(point));
      if (!isDropped) {
        row.addUnstored("used", true);
      }
    }
  }

  /** A loop that closes has a hidden {@code finally}, and all of the loop is the rest of it. */
  private void addFinally(Row row, List<TreePath> tries, List<TreePath> closingLoops) {
    List<TreePath> rest = new ArrayList<>(closingLoops);
    List<String> old = new ArrayList<>();
    for (TreePath path : tries) {
      Tree finalizer = ((TryTree) path.getLeaf()).getFinallyBlock();
      TreeWalk.children(path).stream()
          .filter(each -> each.getLeaf() != finalizer)
          .forEach(rest::add);
      old.add(fingerprints.between(body.start(path.getLeaf()), body.start(finalizer)));
    }
    if (!rest.isEmpty()) {
      row.add("finally", wording.text(new Phrase("finally " + tries.size(), rest, false)))
          .addUnstored("finally1", Fingerprints.ofAll(old));
    }
  }

  /** How {@code Co} is spelled does not count, so that an import may change. */
  private String oldTextOf(TreePath point) {
    Tree tree = point.getLeaf();
    if (tree instanceof ReturnTree) {
      return fingerprints.of(tree);
    }
    ExecutableElement marker = (ExecutableElement) requireNonNull(javac.element(point));
    String operand =
        marker.getParameters().isEmpty() ? "" : fingerprints.of(Marker.operandOf(point).getLeaf());
    return Fingerprints.ofAll(List.of(marker.getSimpleName().toString(), operand));
  }

  private Row lambda(SavedLambdas.Moved moved, Identities identities) {
    TreePath path = moved.path();
    Row row =
        located("lambda", body.line(path.getLeaf()), path)
            .add("part", outline.placeOf(path.getLeaf()))
            .add("result", types.of(moved.lambda().type()));
    identities.describe(path, row);
    if (isHandedToTheUser(path)) {
      row.add("unheld", true);
    }
    return needs.ofLambda(row, moved, wording);
  }

  /** Whether it goes to a method of the user's that gives no object back, so no job can hold it. */
  private boolean isHandedToTheUser(TreePath lambda) {
    TreePath call = Overloads.valueAround(lambda).getParentPath();
    if (!(call.getLeaf() instanceof MethodInvocationTree || call.getLeaf() instanceof NewClassTree)
        || !(javac.element(call) instanceof ExecutableElement callee)
        || javac.packageOf(callee).equals("dev.coyield")
        || javac.packageOf(callee).startsWith("java.")) {
      return false;
    }
    TypeMirror result = callee.getReturnType();
    return result.getKind() == TypeKind.VOID
        || result.getKind().isPrimitive()
        || (call.getParentPath().getLeaf() instanceof ExpressionStatementTree);
  }
}
