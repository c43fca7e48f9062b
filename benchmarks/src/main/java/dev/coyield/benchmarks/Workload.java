package dev.coyield.benchmarks;

import static dev.coyield.benchmarks.Contender.COYIELD;

import dev.coyield.benchmarks.workloads.Compilation;
import dev.coyield.benchmarks.workloads.ContinuationWalkers;
import dev.coyield.benchmarks.workloads.CoyieldLifecycle;
import dev.coyield.benchmarks.workloads.CoyieldSleepers;
import dev.coyield.benchmarks.workloads.CoyieldWalkers;
import dev.coyield.benchmarks.workloads.Crowd;
import dev.coyield.benchmarks.workloads.GradleEdit;
import dev.coyield.benchmarks.workloads.IteratorWalkers;
import dev.coyield.benchmarks.workloads.KotlinxLifecycle;
import dev.coyield.benchmarks.workloads.KotlinxSleepers;
import dev.coyield.benchmarks.workloads.KotlinxWalkers;
import dev.coyield.benchmarks.workloads.Naps;
import dev.coyield.benchmarks.workloads.NestedLoop;
import dev.coyield.benchmarks.workloads.PollingTimers;
import dev.coyield.benchmarks.workloads.PriorityQueueTimers;
import dev.coyield.benchmarks.workloads.Project;
import dev.coyield.benchmarks.workloads.Rollback;
import dev.coyield.benchmarks.workloads.Strollers;
import dev.coyield.benchmarks.workloads.TascalateLifecycle;
import dev.coyield.benchmarks.workloads.Tree;
import dev.coyield.benchmarks.workloads.TreeWalk;
import dev.coyield.benchmarks.workloads.Trial;
import dev.coyield.benchmarks.workloads.VirtualThreads;
import dev.coyield.benchmarks.workloads.WheelTimers;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** What is measured, at which size, and who takes part. */
enum Workload {
  ACTORS("Actors that rest 0.2 to 2 s and walk for 30 frames, per frame", 20_000, Method.FRAME),
  MIXED("Routines of eight classes that wake every frame, per wake", 100_000, Method.CROWD),
  FRAMES("Routines of one class that wake every frame, per wake", 100_000, Method.CROWD),
  SLEEPERS("Routines that sleep 1 to 60 s in a loop, per wake", 1_000_000, Method.SLEEPERS),
  HEAP("Heap for each sleeping routine", 100_000, Method.HEAP),
  AWAIT("Await a child that takes one frame, per child", 1_000, Method.LIGHT),
  LIFECYCLE("Start, await a child and finish, per job", 1_000, Method.LIGHT),
  STOP("Stop a sleeper, per job", 1_000, Method.LIGHT),
  ROLLBACK("Take a snapshot and restore it, per job", 1_000, Method.LIGHT),
  PRIMITIVE("Generator of int with a nested loop, per element", 100_000, Method.LIGHT),
  KEPT("Generator of int that is kept in a field, per element", 100_000, Method.LIGHT),
  BOXED("Generator of Integer with a nested loop, per element", 100_000, Method.LIGHT),
  BALANCED("Recursive walk of a balanced tree, per node", 2_000, Method.LIGHT),
  DEEP("Recursive walk of a tree as deep as its size, per node", 2_000, Method.LIGHT),
  COMPILE("Compile classes with five coroutines each", 200, Method.PROCESS),
  SPARSE("Compile classes of which one in 50 has coroutines", 500, Method.PROCESS),
  EDIT("Edit one coroutine and build, under a warm Gradle daemon", 51, Method.DAEMON);

  private static final boolean HAS_LOOM = Runtime.version().feature() >= 21;

  final String title;
  final int size;
  final Method method;

  Workload(String title, int size, Method method) {
    this.title = title;
    this.size = size;
    this.method = method;
  }

  /** Its name on the command line. */
  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** It also runs at ten times its size where the size could change the cost of an operation. */
  List<Integer> scales() {
    return switch (this) {
      case ACTORS, MIXED, SLEEPERS, ROLLBACK, DEEP, COMPILE, SPARSE -> List.of(1, 10);
      default -> List.of(1);
    };
  }

  /** Of the largest crowds, only coyield's and its closest peer's fit into the time of a run. */
  List<Contender> contendersAt(int scale) {
    return scale > 1 && method.hasFrames() ? contenders().subList(0, 2) : contenders();
  }

  Trial setUp(String contender, int atSize) {
    return contenders().stream()
        .filter(candidate -> candidate.name().equals(contender))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(id() + " has no contender " + contender))
        .factory()
        .apply(atSize);
  }

  List<Contender> contenders() {
    return switch (this) {
      case ACTORS ->
          List.of(
              new Contender(COYIELD, Strollers::coyield),
              new Contender("libGDX Actions", Strollers::actions));
      case AWAIT ->
          List.of(
              new Contender(COYIELD, CoyieldLifecycle::awaitChildren),
              new Contender("Tascalate async child", TascalateLifecycle::awaitAsyncChildren),
              new Contender(
                  "Tascalate suspendable child", TascalateLifecycle::callSuspendableChildren));
      case PRIMITIVE ->
          List.of(
              new Contender(COYIELD, NestedLoop::coyieldPrimitive),
              new Contender("hand-written iterator", NestedLoop::handWritten));
      case KEPT ->
          List.of(
              new Contender(COYIELD, NestedLoop::coyieldKept),
              new Contender("hand-written iterator", NestedLoop::handWrittenKept));
      case BOXED ->
          List.of(
              new Contender(COYIELD, NestedLoop::coyieldBoxed),
              new Contender("Kotlin sequence", NestedLoop::kotlin),
              new Contender("Tascalate", NestedLoop::tascalate));
      case BALANCED -> treeWalks(Tree::balanced);
      case DEEP -> treeWalks(Tree::deep);
      case FRAMES -> walkers(n -> new Crowd(n, 1)).subList(0, 3);
      case MIXED -> walkers(n -> new Crowd(n, 8));
      case SLEEPERS ->
          List.of(
              new Contender(COYIELD, n -> CoyieldSleepers.start(new Naps(n))),
              new Contender("one-level timing wheel", n -> new WheelTimers().start(new Naps(n))),
              new Contender("PriorityQueue", n -> new PriorityQueueTimers().start(new Naps(n))),
              new Contender("kotlinx test dispatcher", n -> KotlinxSleepers.start(new Naps(n))),
              new Contender("polling", n -> new PollingTimers().start(new Naps(n))));
      case HEAP ->
          List.of(
              new Contender(COYIELD, n -> CoyieldSleepers.start(new Naps(n))),
              new Contender("kotlinx", n -> KotlinxSleepers.start(new Naps(n))),
              new Contender("virtual threads", HAS_LOOM, VirtualThreads::sleepers));
      case LIFECYCLE ->
          List.of(
              new Contender(COYIELD, CoyieldLifecycle::startAwaitFinish),
              new Contender("kotlinx yield", KotlinxLifecycle::yielding),
              new Contender("kotlinx awaitFrame", KotlinxLifecycle::awaitingFrames),
              new Contender("Tascalate", TascalateLifecycle::startAwaitFinish));
      case STOP ->
          List.of(
              new Contender(COYIELD, CoyieldLifecycle::stopSleepers),
              new Contender("kotlinx", KotlinxLifecycle::stopSleepers));
      case ROLLBACK ->
          List.of(
              new Contender(COYIELD, Rollback::coyield),
              new Contender("hand-written copies", Rollback::handWritten));
      case COMPILE -> compilers(1);
      case SPARSE -> compilers(50);
      case EDIT ->
          List.of(
              new Contender(
                  COYIELD, GradleEdit.isInstalled(), n -> GradleEdit.coyield(new Project(n, 5))),
              new Contender(
                  Contender.NO_PROCESSOR,
                  GradleEdit.isInstalled(),
                  n -> GradleEdit.plain(new Project(n, 5))));
    };
  }

  private static List<Contender> treeWalks(IntFunction<Tree> tree) {
    return List.of(
        new Contender(COYIELD, n -> TreeWalk.coyield(tree.apply(n))),
        new Contender("Kotlin suspend recursion", n -> TreeWalk.kotlinRecursive(tree.apply(n))),
        new Contender("Kotlin yieldAll", n -> TreeWalk.kotlinYieldAll(tree.apply(n))));
  }

  private static List<Contender> walkers(IntFunction<Crowd> crowd) {
    return List.of(
        new Contender(COYIELD, n -> CoyieldWalkers.start(crowd.apply(n))),
        new Contender("bare list of iterators", n -> IteratorWalkers.start(crowd.apply(n))),
        new Contender("kotlinx yield", n -> KotlinxWalkers.yielding(crowd.apply(n))),
        new Contender("kotlinx awaitFrame", n -> KotlinxWalkers.awaitingFrames(crowd.apply(n))),
        new Contender("JDK Continuation", HAS_LOOM, n -> ContinuationWalkers.start(crowd.apply(n))),
        new Contender("virtual threads", HAS_LOOM, n -> VirtualThreads.walkers(crowd.apply(n))));
  }

  private static List<Contender> compilers(int oneIn) {
    return List.of(
        new Contender(COYIELD, n -> Compilation.coyield(new Project(n, oneIn))),
        new Contender(Contender.REPLAY, n -> Compilation.replaying(new Project(n, oneIn))),
        new Contender("plain javac", n -> Compilation.plain(new Project(n, oneIn))));
  }
}
