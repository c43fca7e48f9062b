package dev.coyield.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A scope: a node in the tree of scopes, with its jobs and its own time. As a link, it is in its
 * parent's list of children.
 *
 * <p>Its time is worked out when asked for, as {@code base + (game - anchor) * rate}, so frames do
 * no work for it. Whatever changes the rate first calls {@link #settleTime}.
 */
public final class ScopeNode extends Link {
  public final RunLoop loop;

  /** The object by which users know it. */
  public @Nullable BaseScope handle;

  /** It stays set when a closed scope leaves the tree. */
  public @Nullable ScopeNode parent;

  /** The job whose background work this scope is for, if any. */
  public @Nullable BaseJob owner;

  public volatile boolean closed;

  /** Whether it is paused for any reason, a scope above it too. */
  public volatile boolean paused;

  public boolean pausedItself;
  public final Set<BaseHold> holds = new LinkedHashSet<>();

  /** Its speed relative to its parent. The root's is the {@link Clock#scale} instead. */
  public double speed = 1;

  /** Where its fibers wait: the scheduler's agenda, or that of a skip. */
  public Agenda agenda;

  public String name = "";

  /** The ticket of the moment at which it was made. */
  long madeAt;

  private final JobList jobs = new JobList();

  /** Its own jobs, and the scopes directly inside it that are not empty. */
  private int busy;

  private @Nullable WaitQueue joiners;

  @Nullable StoppedByName stoppedByName;

  /** Its pending posts, unless it is the root. The inbox guards them. */
  final JobList posts = new JobList();

  /** Its speed relative to the agenda's clock. */
  public double totalSpeed = 1;

  long base;

  /** The fraction of a nanosecond that {@link #base} leaves out. */
  double remainder;

  /** The clock's time, and its fraction, when its own time was {@link #base}. */
  private long anchor;

  private double anchorRemainder;

  /** The frame in which the rate last changed, and the rate with which that frame began. */
  private long settledFrame = -1;

  private double rateBeforeSettling;
  private final Link children = new Link();

  /** Creates the root. */
  ScopeNode(RunLoop loop) {
    this.loop = loop;
    agenda = loop.agenda;
  }

  /** Creates a scope with its parent's time. Inside a closed scope, only a job's own is open. */
  public ScopeNode(ScopeNode parent, @Nullable BaseJob owner) {
    this.loop = parent.loop;
    this.parent = parent;
    this.owner = owner;
    madeAt = ++loop.lastTicket;

    agenda = parent.agenda;
    totalSpeed = parent.totalSpeed;
    base = parent.now();
    remainder = parent.fractionNow();
    anchorTo(agenda, parent.rateOfFrame());
    closed = parent.closed && owner == null;
    if (!closed) {
      parent.adopt(this);
    }
    Pausing.updatePaused(this);
  }

  /** Returns null for a scope that has been deserialised and not used since. */
  public static @Nullable ScopeNode of(BaseScope handle) {
    return handle.node;
  }

  /** Makes it the node behind a scope. */
  public void bind(BaseScope scope) {
    handle = scope;
    scope.node = this;
  }

  void adopt(ScopeNode child) {
    child.parent = this;
    children.addBefore(child);
  }

  /** Tells whether no job is left in it, or in a scope inside it. */
  public boolean isEmpty() {
    return busy == 0;
  }

  /** Returns the queue of those who wait for it to be empty. */
  public WaitQueue joiners() {
    if (joiners == null) {
      joiners = new WaitQueue(handle);
    }
    return joiners;
  }

  void add(BaseJob job) {
    jobs.add(job);
    ScopeNode scope = this;
    while (scope != null && scope.busy++ == 0) {
      scope = scope.parent;
    }
  }

  /** A restore wakes nobody here, since the scope may be about to fill again. */
  void remove(BaseJob job, boolean wakes) {
    if (job.listIndex == JobList.ABSENT) {
      return;
    }
    jobs.remove(job);
    for (ScopeNode scope = this; scope != null && --scope.busy == 0; scope = scope.parent) {
      if (wakes && scope.joiners != null) {
        scope.joiners.wakeAll(null);
      }
    }
  }

  /** Returns its own time in nanoseconds. */
  public long now() {
    long whole = rate() == 1 ? agenda.clock.game - anchor : 0;
    return Math.min(
        Clock.plus(Clock.plus(base, whole), Math.round(beyondWholeNanos())), Clock.NEVER - 1);
  }

  /** Returns the fraction of a nanosecond that {@link #now} leaves out. */
  public double fractionNow() {
    double beyond = beyondWholeNanos();
    return beyond >= Clock.NEVER ? 0 : beyond - (double) Math.round(beyond);
  }

  /**
   * The time since {@link #base}. At rate 1 the whole nanoseconds are left out, to keep them exact.
   */
  private double beyondWholeNanos() {
    Clock clock = agenda.clock;
    double fractions = clock.gameRemainder - anchorRemainder;
    double rate = rate();
    return remainder
        + (rate == 1 ? fractions : ((double) (clock.game - anchor) + fractions) * rate);
  }

  /**
   * The nanosecond, if any, by which its time is rounded otherwise than the clock's just now.
   * Timers allow for it, so that their order follows from the scope's own time, and is the same in
   * a replay.
   */
  long roundingLead() {
    return remainder == anchorRemainder || rate() != 1
        ? 0
        : -Math.round(fractionNow() - agenda.clock.gameRemainder);
  }

  /** Returns the seconds that this frame, or this fixed step, has added to its time. */
  public double delta() {
    Clock clock = agenda.clock;
    return (clock.inFixedStep ? clock.fixedStep : clock.delta) * rateOfFrame();
  }

  private double rate() {
    return paused && parent != null ? 0 : totalSpeed;
  }

  double rateOfFrame() {
    return settledFrame == agenda.clock.frame ? rateBeforeSettling : rate();
  }

  /** Takes the time that has passed into {@link #base}, so that the rate may change. */
  void settleTime() {
    long now = now();
    remainder = fractionNow();
    base = now;
    anchorTo(agenda, rateOfFrame());
  }

  /** Makes its time go on from {@link #base} by an agenda's clock. */
  void anchorTo(Agenda target, double rateOfFrame) {
    agenda = target;
    anchor = target.clock.game;
    anchorRemainder = target.clock.gameRemainder;
    settledFrame = target.clock.frame;
    rateBeforeSettling = rateOfFrame;
  }

  /** Sets the speed, and files the timers in this scope and those inside it again. */
  public void setSpeed(double newSpeed) {
    speed = newSpeed;
    if (speedInTree() != totalSpeed) {
      subtree(ScopeNode::followSpeed);
      loop.replan();
    }
  }

  /** Returns whether that has changed anything. */
  private boolean followSpeed() {
    double before = totalSpeed;
    double after = speedInTree();
    if (after == before) {
      return false;
    }
    settleTime();
    totalSpeed = after;
    for (BaseJob job : ownJobs()) {
      for (Fiber fiber : Routines.withParts(job)) {
        if (fiber.state == States.GAME_TIME && !Pausing.isFrozen(job)) {
          agenda.changeSpeed(fiber, before);
        }
      }
    }
    return true;
  }

  /** The product of the speeds from the agenda's clock down. A scope that is skipped has 1. */
  double speedInTree() {
    return parent == null || parent.agenda != agenda
        ? 1
        : Math.min(parent.totalSpeed * (closed ? 1 : speed), Double.MAX_VALUE);
  }

  /** A closed scope stays in the tree for as long as a job in it is still unwinding. */
  void detachIfEmpty() {
    for (ScopeNode scope = this;
        scope != null && scope.closed && scope.jobs.isEmpty() && scope.children.isAlone();
        scope = scope.parent) {
      if (scope.isAlone()) {
        return;
      }
      scope.unlink();
      scope.owner = null;
    }
  }

  /** Lists this scope and those inside it, depth first. */
  public List<ScopeNode> subtree() {
    return subtree(scope -> true);
  }

  /** As {@link #subtree()}, without any {@code Co.scope()} inside it. */
  List<ScopeNode> subtreeWithoutOwnScopes() {
    return subtree(scope -> scope == this || scope.owner == null);
  }

  /** Lists the open scopes directly inside it, oldest first, without any {@code Co.scope()}. */
  public List<ScopeNode> openChildren() {
    List<ScopeNode> open = new ArrayList<>();
    for (Link link = children.next; link instanceof ScopeNode child; link = link.next) {
      if (!child.closed && child.owner == null) {
        open.add(child);
      }
    }
    return open;
  }

  /** As {@link #subtree()}, going only into those that pass a test. */
  List<ScopeNode> subtree(Predicate<ScopeNode> test) {
    List<ScopeNode> scopes = new ArrayList<>();
    Deque<ScopeNode> work = new ArrayDeque<>();
    work.push(this);
    while (!work.isEmpty()) {
      ScopeNode scope = work.pop();
      if (test.test(scope)) {
        scopes.add(scope);
        for (Link link = scope.children.previous; link != scope.children; link = link.previous) {
          work.push((ScopeNode) link);
        }
      }
    }
    return scopes;
  }

  /** Returns a job of these scopes whose code is on the Java stack, if there is one. */
  public static @Nullable BaseJob executingJobOf(Collection<ScopeNode> scopes) {
    for (ScopeNode scope : scopes) {
      for (BaseJob job : scope.loop.calls == 0 ? List.<BaseJob>of() : scope.ownJobs()) {
        if (job.executing) {
          return job;
        }
      }
    }
    return null;
  }

  /** Lists its own live jobs, in the order in which they started. */
  public List<BaseJob> ownJobs() {
    return jobsOf(List.of(this));
  }

  /** Lists the live jobs of each scope in turn, in the order in which they started. */
  public static List<BaseJob> jobsOf(Collection<ScopeNode> scopes) {
    int count = 0;
    for (ScopeNode scope : scopes) {
      count += scope.jobs.size();
    }
    List<BaseJob> jobs = new ArrayList<>(count);
    for (ScopeNode scope : scopes) {
      scope.jobs.copyTo(jobs);
    }
    return jobs;
  }
}
