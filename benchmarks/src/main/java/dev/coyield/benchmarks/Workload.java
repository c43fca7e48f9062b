package dev.coyield.benchmarks;

import static dev.coyield.benchmarks.Contender.COYIELD;

import dev.coyield.benchmarks.workloads.Bank;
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
import dev.coyield.benchmarks.workloads.Pipeline;
import dev.coyield.benchmarks.workloads.PriorityQueueTimers;
import dev.coyield.benchmarks.workloads.Project;
import dev.coyield.benchmarks.workloads.Rollback;
import dev.coyield.benchmarks.workloads.SaveFiles;
import dev.coyield.benchmarks.workloads.SimPyBank;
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
  ACTORS("A frame of 20,000 actors that rest and walk", 20_000, Method.FRAME),
  THRONG("A frame of 200,000 such actors", 200_000, Method.LONG_FRAME),
  MIXED("Wake one of 100,000 routines of eight classes", 100_000, Method.CROWD),
  FRAMES("Wake one of 100,000 routines of one class", 100_000, Method.CROWD),
  SLEEPERS("Wake one of 1,000,000 sleepers", 1_000_000, Method.SLEEPERS),
  HEAP("Heap for each of 100,000 sleepers", 100_000, Method.HEAP),
  AWAIT("Await a child that takes a frame", 1_000, Method.LIGHT),
  LIFECYCLE("Start a job, await a child and finish", 1_000, Method.LIGHT),
  STOP("Stop a sleeper", 1_000, Method.LIGHT),
  BANK("Simulate one of a bank's 300,000 customers", 300_000, Method.MODEL),
  ROLLBACK("Snapshot a job and restore it", 1_000, Method.LIGHT),
  BYTES("Write one of 10,000 jobs as bytes and read it", 10_000, Method.LIGHT),
  PRIMITIVE("An element of a generator of `int`, in a local", 100_000, Method.LIGHT),
  KEPT("An element of a generator of `int`, in a field", 100_000, Method.LIGHT),
  BOXED("An element of a generator of `Integer`, in a field", 100_000, Method.LIGHT),
  PIPELINE("An element through three async generators", 100_000, Method.LIGHT),
  BALANCED("A node in a recursive walk of a balanced tree", 2_000, Method.LIGHT),
  DEEP("A node in such a walk, 2,000 deep", 2_000, Method.LIGHT),
  COMPILE("Compile 1,000 coroutines", 200, Method.PROCESS),
  SPARSE("Compile 500 classes, 10 with coroutines", 500, Method.PROCESS),
  PLAIN("Compile 500 classes with none", 500, Method.PROCESS),
  EDIT("Edit a coroutine and build, with Gradle", 51, Method.DAEMON);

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
      case ACTORS, THRONG ->
          List.of(
              new Contender(COYIELD, Strollers::coyield),
              new Contender("libGDX Actions", Strollers::actions),
              new Contender("coyield and `act`", Strollers::coyieldAndAct),
              new Contender("arrays by hand", Strollers::arrays));
      case BANK ->
          List.of(
              new Contender(COYIELD, Bank::coyield),
              new Contender("SimPy", SimPyBank.isInstalled(), SimPyBank::new));
      case BYTES ->
          List.of(
              new Contender(COYIELD, SaveFiles::coyield),
              new Contender("Java serialisation", SaveFiles::serialisation));
      case PIPELINE ->
          List.of(
              new Contender(COYIELD, Pipeline::coyield),
              new Contender("Kotlin Flow", Pipeline::kotlin));
      case PLAIN ->
          List.of(
              new Contender(COYIELD, n -> Compilation.coyield(new Project(n, 0))),
              new Contender(Contender.IDLE, n -> Compilation.idle(new Project(n, 0))));
      case AWAIT ->
          List.of(
              new Contender(COYIELD, CoyieldLifecycle::awaitChildren),
              new Contender("kotlinx yield", KotlinxLifecycle::awaitChildren),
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
              new Contender("Kotlin sequence", NestedLoop::kotlin));
      case BALANCED -> treeWalks(Tree::balanced);
      case DEEP -> treeWalks(Tree::deep);
      case FRAMES -> walkers(n -> new Crowd(n, 1)).subList(0, 3);
      case MIXED -> walkers(n -> new Crowd(n, 8));
      case SLEEPERS ->
          List.of(
              new Contender(COYIELD, n -> CoyieldSleepers.start(new Naps(n))),
              new Contender("one-level timing wheel", n -> new WheelTimers().start(new Naps(n))),
              new Contender("PriorityQueue", n -> new PriorityQueueTimers().start(new Naps(n))),
              new Contender("kotlinx test dispatcher", n -> KotlinxSleepers.start(new Naps(n))));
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
              new Contender("kotlinx `UnconfinedTestDispatcher`", KotlinxLifecycle::stopSleepers));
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
        new Contender("Kotlin suspend recursion", n -> TreeWalk.kotlinRecursive(tree.apply(n))));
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
