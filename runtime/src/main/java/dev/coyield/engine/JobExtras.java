package dev.coyield.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What only some jobs need, kept apart so that the others stay small. */
final class JobExtras {
  volatile boolean paused;
  boolean unsaved;

  @Nullable WaitQueue waiters;

  /** Written under this object's lock, since any thread may ask for a future. */
  volatile @Nullable JobFutures futures;

  /** What those who were waiting for it have in common, once it has failed. */
  volatile @Nullable Share failureShare;

  @Nullable ScopeNode ownScope;
  @Nullable StopMark mark;
  @Nullable Object @Nullable [] carried;

  /** Failures that it met while stopping. They are reported when the handler can see its end. */
  List<Failure> unreported = List.of();

  /** The part of another job that started it, and that stops it if it is stopped itself. */
  @Nullable Part starter;

  /** The fiber that is running its clean-up, and goes on when it suspends. */
  @Nullable Fiber caller;

  /** The scopes in which a new job of its name has to wait for it. */
  List<ScopeNode> blocksNameIn = List.of();

  /** For each ticket that a poll got when the job was last resumed, the one that it began with. */
  Map<Long, Long> firstTickets = Map.of();

  /** Its age when the tween that has ended in this step was due. */
  long tweenDue = Clock.NEVER;

  void addUnreported(Failure failure) {
    if (unreported.isEmpty()) {
      unreported = new ArrayList<>();
    }
    unreported.add(failure);
  }
}
