package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Divides one attributed member among machines and the code that javac compiles where it stands.
 *
 * <p>A coroutine is a machine. So is a block that suspends, or that lies in a machine. A local
 * class that only one machine uses is <em>copied</em> into it. Any other <em>stays</em> as javac
 * compiles it, and the machines know it through a shadow.
 *
 * <pre>{@code
 * class Purse { ... }                 // stays: no machine declares it
 * launch(() -> {                      // a machine
 *   record Receipt(int coins) {}      // copied
 *   on(new Listener() {               // stays: it has a machine in it
 *     void changed() { launch(() -> Co.yield()); }
 *   });
 * });
 * }</pre>
 */
public final class Layout {
  private final Javac javac;
  private final List<TreePath> machines = new ArrayList<>();
  private final Set<Tree> machineTrees = new HashSet<>();

  /** Every class inside the member, with the members of local classes. */
  private final Map<TypeElement, TreePath> classes = new LinkedHashMap<>();

  private final Set<Tree> staying = new HashSet<>();

  /** A tree whose type mentions a local class. */
  private record Use(TreePath place, TypeElement type) {}

  /**
   * {@code suspending} has the lambdas that would be blocks with a suspension, going by the text.
   */
  Layout(TreePath member, boolean isCoroutine, Set<Tree> suspending, Javac javac) {
    this.javac = javac;
    if (isCoroutine) {
      addMachine(member);
    }
    TreeWalk.forEach(
        member,
        path -> {
          if (Blocks.isBlock(path, javac)
              && (suspending.contains(path.getLeaf()) || nearestMachine(path) != null)) {
            addMachine(path);
          } else if (path.getLeaf() instanceof ClassTree
              && javac.element(path) instanceof TypeElement type) {
            classes.put(type, path);
          }
        });
    if (!classes.isEmpty() && machines.size() > (isCoroutine ? 1 : 0)) {
      findThoseThatStay(member);
    }
  }

  private void addMachine(TreePath path) {
    machines.add(path);
    machineTrees.add(path.getLeaf());
  }

  /** The coroutine and the blocks, in the order of the source. */
  public List<TreePath> machines() {
    return machines;
  }

  public boolean isMachine(Tree tree) {
    return machineTrees.contains(tree);
  }

  public Map<TypeElement, TreePath> classes() {
    return classes;
  }

  /** Whether the class is declared inside the member, and no machine has a copy of it. */
  public boolean stays(TypeElement type) {
    TreePath declaration = classes.get(Javac.topLevel(type));
    return declaration != null && staying.contains(declaration.getLeaf());
  }

  /** Whether the inside of the tree is left out of the machine around it. */
  public boolean isApart(Tree tree) {
    return machineTrees.contains(tree) || staying.contains(tree);
  }

  /** The machine whose source has the tree, or null if javac's code for it is kept. */
  public @Nullable Tree machineWith(TreePath tree) {
    TreePath path = tree.getParentPath();
    while (path != null && !isApart(path.getLeaf())) {
      path = path.getParentPath();
    }
    return path != null && isMachine(path.getLeaf()) ? path.getLeaf() : null;
  }

  private @Nullable Tree nearestMachine(TreePath tree) {
    TreePath path = tree.getParentPath();
    while (path != null && !isMachine(path.getLeaf())) {
      path = path.getParentPath();
    }
    return path == null ? null : path.getLeaf();
  }

  private void findThoseThatStay(TreePath member) {
    machines.forEach(this::keepClassesAround);
    List<Use> uses = new ArrayList<>();
    TreeWalk.forEach(
        member,
        path ->
            TypeWalk.forEachClass(
                javac.trees().getTypeMirror(path),
                type -> {
                  if (classes.containsKey(type)) {
                    uses.add(new Use(path, Javac.topLevel(type)));
                  }
                }));
    for (int before = -1; staying.size() > before; ) {
      before = staying.size();
      for (Use use : uses) {
        TreePath declaration = requireNonNull(classes.get(use.type()));
        Tree home = machineWith(declaration);
        if (home == null || home != machineWith(use.place())) {
          staying.add(declaration.getLeaf());
        }
        // Such code passes the captured variables on, whose names a copied class could hide.
        if (stays(use.type()) && createsOrExtends(use.place())) {
          keepClassesAround(use.place());
        }
      }
    }
  }

  private static boolean createsOrExtends(TreePath place) {
    Tree tree = place.getLeaf();
    return tree instanceof NewClassTree
        || (place.getParentPath().getLeaf() instanceof MemberReferenceTree reference
            && reference.getMode() == MemberReferenceTree.ReferenceMode.NEW)
        || (place.getParentPath().getLeaf() instanceof ClassTree type
            && type.getExtendsClause() == tree)
        || (place.getParentPath().getLeaf() instanceof NewClassTree creation
            && creation.getIdentifier() == tree);
  }

  private void keepClassesAround(TreePath tree) {
    for (TreePath path = tree; path != null; path = path.getParentPath()) {
      if (path.getLeaf() instanceof ClassTree && classes.containsKey(javac.element(path))) {
        staying.add(path.getLeaf());
      } else if (path.getLeaf() instanceof NewClassTree creation
          && creation.getClassBody() != null
          && creation.getIdentifier() == tree.getLeaf()) {
        staying.add(creation.getClassBody());
      }
    }
  }
}
