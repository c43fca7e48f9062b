package dev.coyield.processor.save;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.check.SaveableCheck;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.TypeParameter;
import dev.coyield.processor.tree.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The saveable coroutines of one class: the way in for reading, and for planning afterwards. */
public final class SaveableOwner {
  private final Javac javac;
  private final StandIns standIns;
  private final Wrappers wrappers;
  private final String tableName;
  private final String catalogueName;
  private final IdentityHashMap<ScratchMethod, SaveableMethod> methods = new IdentityHashMap<>();

  /** The number by which the tables of a block and of the code around it refer to each other. */
  private final Map<Tree, Integer> blockNumbers = new HashMap<>();

  public SaveableOwner(Javac javac, StandIns standIns, Names names, ClassRef generated) {
    this.javac = javac;
    this.standIns = standIns;
    this.wrappers = new Wrappers(javac, standIns, names, generated);
    this.tableName = names.fresh("table");
    this.catalogueName = names.fresh("CATALOGUE");
  }

  /** Returns what goes along with the reading of a body, or null if it is not saveable. */
  public @Nullable SaveableMethod begin(
      Body body, @Nullable Variable self, ClassRef machine, List<TypeParameter> typeParameters) {
    // The user's compiler reports a class in the body, so that machine never runs.
    if (body.method().coroutine(javac) == null
        || !SaveableCheck.isSaveable(body.method().user().element())
        || body.method().parsed().stream().anyMatch(ClassTree.class::isInstance)) {
      return null;
    }
    SaveableMethod method =
        new SaveableMethod(
            body, self, wrappers, name -> SavePlan.callee(name, machine, typeParameters));
    methods.put(body.method(), method);
    return method;
  }

  /** Returns the lowered machine with its {@link SavePlan}, or as it is if it is not saveable. */
  public Machine withPlan(ScratchMethod source, Machine machine) {
    SaveableMethod method = methods.get(source);
    if (method == null) {
      return machine;
    }
    Planner planner =
        new Planner(
            method,
            machine,
            new TypeText(javac, standIns),
            block -> blockNumbers.computeIfAbsent(block, key -> blockNumbers.size()));
    return machine.with(planner.plan(tableName, catalogueName));
  }

  /** Whether some lambda has lost its context, so that the source should be compiled on trial. */
  public boolean haveMovedLambdas() {
    return methods.values().stream().anyMatch(method -> !method.lambdas().isEmpty());
  }

  /** The warnings about a planned coroutine, by their trees in the scratch compiler. */
  public Map<Tree, String> warningsAbout(ScratchMethod source) {
    SaveableMethod method = methods.get(source);
    return method == null || Javac.suppressesWarnings(source.user().element())
        ? Map.of()
        : method.warnings();
  }
}
