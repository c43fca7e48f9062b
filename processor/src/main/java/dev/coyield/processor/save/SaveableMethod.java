package dev.coyield.processor.save;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Goes along with the reading of one saveable coroutine. It supplies what is read differently, and
 * notes what the {@link Planner} will need once the body is lowered.
 */
public final class SaveableMethod {
  private final Body body;
  private final Javac javac;
  private final @Nullable Variable self;
  private final Fingerprints fingerprints;
  private final SavedLambdas lambdas;
  private final Map<Tree, String> warnings = new LinkedHashMap<>();

  /** The suspension points, by their sites. */
  private final NavigableMap<Integer, TreePath> points = new TreeMap<>();

  private final Map<Integer, Set<Element>> readLate = new HashMap<>();
  private final Map<Variable, Tree> resources = new HashMap<>();
  private final NamedConstants constants;
  private final MadeValues made;

  SaveableMethod(
      Body body, @Nullable Variable self, Wrappers wrappers, Function<String, Code> callee) {
    this.body = body;
    this.javac = body.javac();
    this.self = self;
    this.fingerprints = new Fingerprints(body);
    this.lambdas = new SavedLambdas(body, self, wrappers, warnings, callee);
    this.constants = new NamedConstants(body);
    this.made = new MadeValues(body);
    body.method()
        .walk(
            path -> {
              Marker marker = Marker.at(path, javac);
              if ((marker != null && marker.suspends())
                  || (path.getLeaf() instanceof ReturnTree && Marker.handsOver(path, javac))) {
                points.put(body.end(path.getLeaf()), path);
              }
              return !(path.getLeaf() instanceof LambdaExpressionTree);
            });
  }

  /**
   * Sees each tree that is copied. Returns the code for a lambda or method reference that can be
   * saved, and else null.
   */
  public @Nullable Code lambda(TreePath path, Copier copier) {
    constants.note(path, copier);
    for (TreePath child : TreeWalk.children(path)) {
      if (Blocks.isBlock(child, javac)) {
        TreeWalk.forEach(child, each -> constants.note(each, copier));
      }
    }
    return SavedLambdas.isLambda(path.getLeaf()) ? lambdas.move(path, copier) : null;
  }

  /**
   * The sites of the hand-overs that pass on what the script has made. They are no tail calls, as a
   * snapshot finds such a value through this routine's variable.
   */
  public Set<Integer> handOversThatStay() {
    Set<Integer> sites = new HashSet<>();
    points.forEach(
        (site, point) -> {
          if (point.getLeaf() instanceof ReturnTree) {
            TreeWalk.forEach(
                point,
                path -> {
                  if (made.variables().containsKey(Locals.at(path, javac))) {
                    sites.add(site);
                  }
                });
          }
        });
    return sites;
  }

  /** Whether an operand is read after the suspensions of its expression, and not saved. */
  public boolean isReadAgain(TreePath operand) {
    return Locals.isStaticFinalField(TreeWalk.unwrap(operand), javac);
  }

  /**
   * Whether the operand's own expression assigns the local that it names. What other statements do
   * must not decide whether it is saved as an operand, or editing them would refuse saved games.
   */
  public boolean isAssignedAlongside(TreePath operand) {
    Element local = javac.element(operand);
    List<TreePath> assignments = new ArrayList<>();
    TreeWalk.forEach(
        consumerOf(operand),
        path -> {
          Tree place = Body.assignedBy(path.getLeaf());
          if (place != null
              && Locals.at(TreeWalk.unwrap(new TreePath(path, place)), javac) == local) {
            assignments.add(path);
          }
        });
    return !assignments.isEmpty();
  }

  /** Notes an operand that is left where it stands, so that its variables are read late. */
  public void noteWaiting(TreePath operand) {
    int end = body.end(consumerOf(operand).getLeaf());
    Set<? extends Element> locals = Locals.freeIn(operand, javac);
    for (int site : points.subMap(body.end(operand.getLeaf()), false, end, true).keySet()) {
      readLate.computeIfAbsent(site, key -> new LinkedHashSet<>()).addAll(locals);
    }
  }

  /** The expression whose suspensions come between an operand and its use. */
  private TreePath consumerOf(TreePath operand) {
    TreePath path = operand;
    while (!body.suspends(path.getLeaf())) {
      path = path.getParentPath();
    }
    TreePath place = path;
    while (place.getParentPath().getLeaf() instanceof ParenthesizedTree) {
      place = place.getParentPath();
    }
    Tree parent = place.getParentPath().getLeaf();
    return parent instanceof ExpressionTree && Body.assignedBy(parent) == place.getLeaf()
        ? place.getParentPath()
        : path;
  }

  /** Notes the variable of a resource. One that has no name is known by its text. */
  public void noteResource(Variable variable, Tree resource) {
    if (!(resource instanceof VariableTree declaration)
        || Set.of("", "_").contains(declaration.getName().toString())) {
      resources.put(variable, resource);
    }
  }

  /**
   * Returns the body with a copy in the place of each collection that it walks. It also asks for a
   * field for each made value that is in scope at a point.
   */
  public Stmt.Block withCopies(Stmt.Block statements, TypeMirror returnType) {
    points.values().stream()
        .flatMap(point -> made.inScopeAt(point.getLeaf()).stream())
        .map(body::variable)
        .filter(Objects::nonNull)
        .forEach(Variable::keepInField);
    return new CollectionCopies(javac, points, returnType).block(statements);
  }

  void warn(Tree tree, String message) {
    warnings.putIfAbsent(tree, message);
  }

  Map<Tree, String> warnings() {
    return warnings;
  }

  Body body() {
    return body;
  }

  @Nullable Variable self() {
    return self;
  }

  Fingerprints fingerprints() {
    return fingerprints;
  }

  Map<Integer, TreePath> points() {
    return points;
  }

  Set<Element> readLateAt(int site) {
    return readLate.getOrDefault(site, Set.of());
  }

  /** The resources that have no name. */
  Map<Variable, Tree> resources() {
    return resources;
  }

  NamedConstants constants() {
    return constants;
  }

  MadeValues made() {
    return made;
  }

  /** Each for-each that suspends, by the variable of its element. */
  Map<Variable, TreePath> loops() {
    Map<Variable, TreePath> loops = new HashMap<>();
    TreeWalk.forEach(
        body.method().path(),
        path -> {
          if (path.getLeaf() instanceof EnhancedForLoopTree loop) {
            Variable element = body.variable(javac.element(new TreePath(path, loop.getVariable())));
            if (element != null) {
              loops.put(element, path);
            }
          }
        });
    return loops;
  }

  List<SavedLambdas.Moved> lambdas() {
    return lambdas.moved();
  }

  /** Those that stay as they are too, in source order. */
  List<TreePath> allLambdas() {
    return outsideBlocks(
        path -> SavedLambdas.isLambda(path.getLeaf()) && !Blocks.isBlock(path, javac));
  }

  /** The blocks that lie in this body, and in no other block. */
  List<TreePath> blocks() {
    return outsideBlocks(path -> Blocks.isBlock(path, javac));
  }

  private List<TreePath> outsideBlocks(Predicate<TreePath> test) {
    List<TreePath> found = new ArrayList<>();
    body.method()
        .walk(
            path -> {
              if (test.test(path)) {
                found.add(path);
              }
              return !Blocks.isBlock(path, javac);
            });
    return found;
  }
}
