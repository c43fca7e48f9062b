package dev.coyield.behaviour;

import dev.coyield.Job;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The scheduling rules in their plainest form: one list of actors, countdowns, and sorting. */
final class ModelWorld extends World {
  private static final int NOT_SKIPPING = -1;
  private static final double EARLY = 5e-6;

  private static final class Actor {
    final int id;
    final int scope;
    long startOrder;
    boolean posted;
    boolean executing;
    boolean marked;
    boolean pausedItself;
    boolean paused;
    Job.State ending;
    Object outcome;
    final List<Mishap> mishaps = new ArrayList<>();

    /** What it waits for, or null if it is executing, woken or done. */
    Kind kind;

    /** The signal, pipe, future or actor that it waits for. */
    Object source;

    /** Frames, or its own seconds, or once they are used up the scheduler's. */
    double left;

    long ticket;
    boolean due;
    Object received;

    /** A send, a receive or a wait for a future that it has still to try when it runs. */
    Kind errand;

    boolean hasPromise;
    boolean sent;

    /** The failure of a job or future that is meant for it. */
    Failure claim;

    Failure failure;

    Actor(int id, int scope) {
      this.id = id;
      this.scope = scope;
    }
  }

  private static final class Line {
    boolean paused;
    int holds;
    double speed = 1;
    double time;
  }

  private static final class Pipe {
    final Deque<Integer> items = new ArrayDeque<>();
    int promised;
    boolean closed;
  }

  private static final class Future {
    Object outcome;
    final Failure failure = new Failure();
  }

  private static final class Failure {
    Mishap mishap;

    /** The actor that failed, or null for a future or a condition. */
    Actor actor;

    boolean isSeen;
  }

  private final List<Actor> actors = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>(List.of(new Line()));
  private final List<Line> holds = new ArrayList<>();
  private final List<Pipe> pipes = new ArrayList<>(List.of(new Pipe(), new Pipe()));
  private final List<Future> futures = new ArrayList<>(List.of(new Future(), new Future()));
  private final Deque<Actor> woken = new ArrayDeque<>();
  private final List<Runnable> inbox = new ArrayList<>();
  private int skipped = NOT_SKIPPING;
  private long tickets;

  ModelWorld(long seed) {
    super(seed);
  }

  @Override
  void start(int id, int scope) {
    actors.add(new Actor(id, scope));
    launch(actors.get(id));
  }

  @Override
  void post(int id, int scope) {
    Actor actor = new Actor(id, scope);
    actor.posted = true;
    actor.startOrder = ++tickets;
    actors.add(actor);
    followPauses();
    inbox.add(() -> launch(actor));
  }

  private void launch(Actor actor) {
    actor.posted = false;
    actor.startOrder = ++tickets;
    followPauses();
    if (actor.ending == null && actor.paused) {
      suspend(actor, Kind.FRAMES, 1);
    } else if (actor.ending == null) {
      run(actor);
    }
  }

  @Override
  void stop(int id) {
    Actor actor = actors.get(id);
    if (actor.ending == null && !actor.marked) {
      actor.marked = true;
      setPaused(id, false);
      if (!actor.executing) {
        end(actor, null);
      }
    }
  }

  @Override
  void stopAll(int scope) {
    live(actor -> isInside(actor.scope, scope) && !actor.posted).forEach(actor -> stop(actor.id));
  }

  @Override
  void newScope(int parent) {
    lines.add(new Line());
    lines.get(lines.size() - 1).time = lines.get(parent).time;
  }

  @Override
  void close(int scope) {
    List<Actor> posts = live(actor -> isInside(actor.scope, scope) && actor.posted);
    for (int inner = 0; inner < lines.size(); inner++) {
      if (isInside(inner, scope)) {
        lines.get(inner).paused = false;
        lines.get(inner).holds = 0;
      }
    }
    followPauses();
    stopAll(scope);
    posts.forEach(actor -> stop(actor.id));
  }

  @Override
  void setPaused(int id, boolean paused) {
    actors.get(id).pausedItself = paused;
    followPauses();
  }

  @Override
  void setScopePaused(int scope, boolean paused) {
    lines.get(scope).paused = paused;
    followPauses();
  }

  @Override
  void hold(int scope) {
    holds.add(lines.get(scope));
    lines.get(scope).holds++;
    followPauses();
  }

  @Override
  void release(int hold) {
    Line line = holds.set(hold, null);
    if (line != null) {
      line.holds--;
      followPauses();
    }
  }

  @Override
  void setSpeed(int scope, double speed) {
    lines.get(scope).speed = speed;
  }

  @Override
  Object skip(int scope, int frames) {
    Predicate<Actor> inside = actor -> isInside(actor.scope, scope) && !actor.posted;
    if (skipped != NOT_SKIPPING
        || isPaused(scope)
        || !live(inside.and(actor -> actor.executing)).isEmpty()) {
      return "refused";
    }
    skipped = scope;
    rest();
    for (int i = 0; i < frames && !live(inside.and(this::canResumeInTime)).isEmpty(); i++) {
      frame(1 / 60.0, List.of());
    }
    skipped = NOT_SKIPPING;
    live(inside).forEach(actor -> actor.due = false);
    return live(inside).isEmpty();
  }

  private boolean canResumeInTime(Actor actor) {
    boolean timeCanCome = actor.left <= 0 || speedOf(actor.scope) > 0;
    return !actor.paused
        && (actor.kind == Kind.FRAMES
            || actor.kind == Kind.CONDITION
            || (actor.kind == Kind.SECONDS && timeCanCome));
  }

  @Override
  void fire(int signal, int value) {
    waiters(Kind.SIGNAL, signal).forEach(actor -> wake(actor, value));
  }

  @Override
  boolean offer(int channel, int value) {
    return offer(pipes.get(channel), value);
  }

  private boolean offer(Pipe pipe, int value) {
    if (pipe.closed || pipe.items.size() == CAPACITY) {
      return false;
    }
    pipe.items.add(value);
    promise(pipe);
    return true;
  }

  private void promise(Pipe pipe) {
    for (Actor receiver : waiters(Kind.RECEIVE, pipe).stream().limit(1).toList()) {
      receiver.hasPromise = true;
      pipe.promised++;
      wake(receiver, null);
    }
  }

  @Override
  void closeChannel(int channel) {
    Pipe pipe = pipes.set(channel, new Pipe());
    pipe.closed = true;
    waiters(Kind.RECEIVE, pipe).forEach(actor -> wake(actor, null));
    waiters(Kind.SEND, pipe).forEach(actor -> wake(actor, null));
  }

  @Override
  void complete(int index, Object outcome) {
    Future future = futures.set(index, new Future());
    future.outcome = outcome instanceof Mishap mishap ? mishap.getMessage() : outcome;
    future.failure.mishap = outcome instanceof Mishap mishap ? mishap : null;
    inbox.add(() -> waiters(Kind.FUTURE, future).forEach(actor -> wake(actor, null)));
  }

  @Override
  void update(double delta) {
    List<Runnable> arrivals = List.copyOf(inbox);
    inbox.clear();
    frame(delta, arrivals);
  }

  private void frame(double delta, List<Runnable> arrivals) {
    for (int scope = 0; scope < lines.size(); scope++) {
      lines.get(scope).time += isPlaying(scope) && !isPaused(scope) ? delta * speedOf(scope) : 0;
    }
    for (Actor actor : live(actor -> isPlaying(actor.scope) && !actor.paused)) {
      double speed = speedOf(actor.scope);
      if (actor.kind == Kind.FRAMES) {
        actor.left--;
      } else if (actor.kind == Kind.SECONDS && actor.left > (delta + EARLY) * speed) {
        actor.left -= delta * speed;
        continue;
      } else if (actor.kind == Kind.SECONDS) {
        actor.left = (actor.left > 0 ? actor.left / speed : actor.left) - delta;
      }
      actor.due = actor.left <= EARLY;
    }
    for (Runnable arrival : arrivals) {
      arrival.run();
      rest();
    }
    for (Kind kind : List.of(Kind.FRAMES, Kind.SECONDS, Kind.CONDITION)) {
      for (Optional<Actor> next = firstDue(kind); next.isPresent(); next = firstDue(kind)) {
        next.get().due = false;
        if (kind == Kind.CONDITION) {
          ask(next.get());
        } else {
          run(next.get());
        }
        rest();
      }
    }
  }

  private Optional<Actor> firstDue(Kind kind) {
    return actors.stream()
        .filter(actor -> actor.due && actor.kind == kind && isPlaying(actor.scope))
        .min(
            Comparator.<Actor>comparingDouble(actor -> kind == Kind.SECONDS ? actor.left : 0)
                .thenComparingLong(actor -> actor.ticket));
  }

  @Override
  void rest() {
    while (true) {
      Optional<Actor> next = woken.stream().filter(actor -> isPlaying(actor.scope)).findFirst();
      if (next.isEmpty()) {
        return;
      }
      woken.remove(next.get());
      run(next.get());
    }
  }

  @Override
  Job.State state(int id) {
    Actor actor = actors.get(id);
    return actor.ending != null ? actor.ending : actor.paused ? Job.State.PAUSED : Job.State.ACTIVE;
  }

  @Override
  double time(int scope) {
    return lines.get(scope).time;
  }

  private void ask(Actor actor) {
    actor.kind = null;
    actor.executing = true;
    boolean isOver = true;
    try {
      isOver = poll(actor.id);
    } catch (Mishap mishap) {
      actor.received = mishap.getMessage();
      actor.claim = new Failure();
      actor.claim.mishap = mishap;
    }
    actor.executing = false;
    if (actor.marked) {
      end(actor, null);
    } else if (!isOver) {
      actor.kind = Kind.CONDITION;
    } else if (actor.paused) {
      wake(actor, actor.received);
    } else {
      run(actor);
    }
  }

  private void run(Actor actor) {
    actor.kind = null;
    actor.executing = true;
    while (actor.errand == null || runErrand(actor)) {
      if (actor.claim != null) {
        actor.claim.isSeen = true;
        actor.claim = null;
      }
      Plan plan = act(actor.id, actor.received);
      actor.received = null;
      if (plan.kind() == Kind.END || plan.kind() == Kind.FAIL || actor.marked) {
        end(actor, plan.kind() == Kind.FAIL ? new Mishap("body") : null);
        return;
      }
      if (!goesOnAtOnce(actor, plan)) {
        return;
      }
      if (actor.paused) {
        suspend(actor, Kind.FRAMES, 1);
        return;
      }
    }
  }

  private boolean goesOnAtOnce(Actor actor, Plan plan) {
    int operand = plan.operand();
    switch (plan.kind()) {
      case RECEIVE, SEND, FUTURE -> {
        actor.errand = plan.kind();
        actor.source = plan.kind() == Kind.FUTURE ? futures.get(operand) : pipes.get(operand);
        return true;
      }
      case JOB -> {
        actor.source = actors.get(operand);
        actor.received = actors.get(operand).outcome;
        actor.claim = actors.get(operand).failure;
        if (actor.received != null) {
          return true;
        }
      }
      default -> actor.source = operand;
    }

    double seconds = plan.kind() == Kind.SECONDS ? plan.seconds() : 0;
    suspend(actor, plan.kind(), plan.kind() == Kind.FRAMES ? operand : seconds);
    return false;
  }

  /** Returns false if the actor has to wait for it. */
  private boolean runErrand(Actor actor) {
    boolean isDone;
    if (actor.source instanceof Pipe pipe) {
      isDone = actor.errand == Kind.SEND ? send(actor, pipe) : receive(actor, pipe);
    } else {
      actor.received = ((Future) actor.source).outcome;
      actor.claim = ((Future) actor.source).failure;
      isDone = actor.received != null;
    }
    if (isDone) {
      actor.errand = null;
    } else {
      suspend(actor, actor.errand, 0);
    }
    return isDone;
  }

  private boolean send(Actor actor, Pipe pipe) {
    boolean isIn = actor.sent || offer(pipe, -actor.id);
    actor.sent = false;
    actor.received = isIn ? null : "IllegalStateException";
    return isIn || pipe.closed;
  }

  private boolean receive(Actor actor, Pipe pipe) {
    pipe.promised -= actor.hasPromise ? 1 : 0;
    actor.hasPromise = false;
    if (pipe.items.size() <= pipe.promised) {
      actor.received = "ChannelClosedException";
      return pipe.closed;
    }
    actor.received = pipe.items.remove();
    for (Actor sender : waiters(Kind.SEND, pipe).stream().limit(1).toList()) {
      sender.sent = true;
      wake(sender, null);
      offer(pipe, -sender.id);
    }
    return true;
  }

  private void suspend(Actor actor, Kind kind, double left) {
    actor.executing = false;
    actor.kind = kind;
    actor.left = left;
    actor.ticket = ++tickets;
    actor.due = false;
  }

  private void end(Actor actor, Mishap thrown) {
    actor.kind = null;
    actor.executing = true;
    woken.remove(actor);
    if (actor.hasPromise) {
      ((Pipe) actor.source).promised--;
      promise((Pipe) actor.source);
    }
    dropClaim(actor);
    Mishap failure = thrown;
    try {
      if (entered.contains(actor.id)) {
        cleanUp(actor.id);
      }
    } catch (Mishap mishap) {
      failure = mishap;
    }
    actor.executing = false;
    actor.ending =
        actor.marked ? Job.State.STOPPED : failure != null ? Job.State.FAILED : Job.State.COMPLETED;
    actor.outcome =
        actor.marked ? "CancellationException" : failure != null ? failure.getMessage() : "result";
    List<Actor> waiters = waiters(Kind.JOB, actor);
    if (actor.ending == Job.State.FAILED && !waiters.isEmpty()) {
      actor.failure = new Failure();
      actor.failure.mishap = failure;
      actor.failure.actor = actor;
    }
    for (Actor waiter : waiters) {
      waiter.claim = actor.failure;
      wake(waiter, actor.outcome);
    }
    if (failure != null && (actor.marked || waiters.isEmpty())) {
      actor.mishaps.add(failure);
    }
    actor.mishaps.forEach(mishap -> onError(actor.id, mishap));
  }

  /** The last to leave a failure that nobody has seen reports it. */
  private void dropClaim(Actor actor) {
    Failure lost = actor.errand == Kind.FUTURE ? ((Future) actor.source).failure : actor.claim;
    actor.claim = null;
    if (lost == null
        || lost.mishap == null
        || lost.isSeen
        || !live(other -> other.claim == lost).isEmpty()) {
      return;
    }
    lost.isSeen = true;
    if (lost.actor == null) {
      actor.mishaps.add(lost.mishap);
    } else {
      onError(lost.actor.id, lost.mishap);
    }
  }

  private void wake(Actor actor, Object value) {
    actor.received = value;
    actor.kind = actor.paused ? Kind.FRAMES : null;
    actor.left = 1;
    actor.due = false;
    if (!actor.paused) {
      woken.add(actor);
    }
  }

  private List<Actor> waiters(Kind kind, Object source) {
    return actors.stream()
        .filter(actor -> actor.kind == kind && actor.source.equals(source))
        .sorted(Comparator.comparingLong(actor -> actor.ticket))
        .toList();
  }

  private void followPauses() {
    for (Actor actor : live(actor -> true)) {
      boolean before = actor.paused;
      actor.paused = actor.pausedItself || isPaused(actor.scope);
      actor.due &= !actor.paused;
      if (actor.paused && woken.remove(actor)) {
        wake(actor, actor.received);
      } else if (before && !actor.paused && actor.kind == Kind.CONDITION) {
        actor.ticket = ++tickets; // Polled waits line up anew as they are resumed.
      }
    }
  }

  /** In the order of {@code jobs()}: by scope, depth first, and then by start. */
  private List<Actor> live(Predicate<Actor> test) {
    return actors.stream()
        .filter(actor -> actor.ending == null && test.test(actor))
        .sorted(
            Comparator.<Actor, String>comparing(actor -> pathOf(actor.scope))
                .thenComparingLong(actor -> actor.startOrder))
        .toList();
  }

  private String pathOf(int scope) {
    return scope < 0 ? "" : pathOf(parents.get(scope)) + (char) scope;
  }

  private boolean isPlaying(int scope) {
    return skipped == NOT_SKIPPING || isInside(scope, skipped);
  }

  private boolean isPaused(int scope) {
    return scope >= 0
        && (lines.get(scope).paused || lines.get(scope).holds > 0 || isPaused(parents.get(scope)));
  }

  private double speedOf(int scope) {
    return scope < 0 || scope == skipped ? 1 : lines.get(scope).speed * speedOf(parents.get(scope));
  }
}
