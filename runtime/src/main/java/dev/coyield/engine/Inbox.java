package dev.coyield.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way in for other threads: posted jobs, tasks and completed futures, as they arrive. */
public final class Inbox {
  private static final int MAX_PENDING = 4_000_000;

  static final class Task extends Link {
    final Runnable action;

    Task(Runnable action) {
      this.action = action;
    }
  }

  private final Link arriving = new Link();

  /** What had arrived when the frame began. Anything later waits for the next one. */
  private final Link admitted = new Link();

  /** Written under the lock, and read without it so that an idle frame takes none. */
  private volatile int pending;

  private @Nullable Runnable alarm;
  private boolean refusesTasks;

  /** Queues a job. It is made only if there is room, so a refused routine can be posted again. */
  public <J extends BaseJob> J post(ScopeNode scope, Supplier<J> newJob) {
    synchronized (this) {
      if (!scope.closed) {
        checkRoom();
        J job = newJob.get();
        BaseJob fiber = job;
        fiber.state = States.POSTED;
        if (scope.parent != null) {
          scope.posts.add(job);
        }
        add(job);
        if (RunLoop.current() == scope.loop) {
          Part.noteStart(job);
        }
        return job;
      }
    }
    J job = newJob.get();
    Stopping.stopUnseen(job);
    return job;
  }

  public synchronized void execute(Runnable action) {
    if (refusesTasks) {
      throw new RejectedExecutionException("This scheduler is closed, so it runs no more tasks.");
    }
    checkRoom();
    add(new Task(action));
  }

  /** Queues a task of the runtime's own. It is never refused, which could strand a waiter. */
  synchronized Task addTask(Runnable action) {
    Task task = new Task(action);
    add(task);
    return task;
  }

  /** As {@link #addTask}, but returns false if no update is going to run it. */
  synchronized boolean offerTask(Runnable action) {
    if (!refusesTasks) {
      addTask(action);
    }
    return !refusesTasks;
  }

  /** Refuses further tasks, and admits those that have been accepted. */
  synchronized void refuseTasks() {
    refusesTasks = true;
    admit();
  }

  synchronized void remove(Link entry) {
    if (!entry.isAlone()) {
      entry.unlink();
      count(-1);
      if (entry instanceof BaseJob job) {
        job.scope.posts.remove(job);
      }
    }
  }

  /** Closes scopes under the lock, so that no post slips in, and lists their pending posts. */
  synchronized List<BaseJob> close(List<ScopeNode> scopes) {
    for (ScopeNode scope : scopes) {
      scope.closed = true;
    }
    return postsOf(scopes);
  }

  public synchronized List<BaseJob> postsOf(List<ScopeNode> scopes) {
    List<BaseJob> posts = new ArrayList<>();
    for (ScopeNode scope : scopes) {
      if (scope.parent != null) {
        scope.posts.copyTo(posts);
      } else { // The root closes only once, so it lists none and a flood takes less room.
        findPosts(admitted, scope, posts);
        findPosts(arriving, scope, posts);
      }
    }
    return posts;
  }

  private static void findPosts(Link entries, ScopeNode scope, List<BaseJob> posts) {
    for (Link entry = entries.next; entry != entries; entry = entry.next) {
      if (entry instanceof BaseJob job && job.scope == scope) {
        posts.add(job);
      }
    }
  }

  public int size() {
    return pending;
  }

  /** Makes everything that has arrived available to {@link #takeAdmitted}. */
  void admit() {
    if (pending > 0) {
      synchronized (this) {
        admitted.takeAll(arriving);
      }
    }
  }

  @Nullable Link takeAdmitted() {
    if (pending == 0) {
      return null;
    }
    synchronized (this) {
      Link entry = admitted.next;
      remove(entry);
      return entry == admitted ? null : entry;
    }
  }

  /** Sets what to run, once, when something arrives. Returns false if something already has. */
  synchronized boolean setAlarm(@Nullable Runnable action) {
    alarm = pending == 0 ? action : null;
    return pending == 0;
  }

  private void checkRoom() {
    if (pending >= MAX_PENDING) {
      throw new RejectedExecutionException(
          "4,000,000 posts and tasks are waiting for this scheduler's next update. Update it more"
              + " often, or post less.");
    }
  }

  private void add(Link entry) {
    arriving.addBefore(entry);
    count(1);
    if (alarm != null) {
      Runnable once = alarm;
      alarm = null;
      once.run();
    }
  }

  private synchronized void count(int change) {
    pending += change;
  }
}
