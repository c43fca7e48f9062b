package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * What the claims of all who wait for one job or future have in common. A future may complete on
 * any thread, hence the lock.
 */
final class Share implements Stateful {
  static final String TAG = "claim.share";

  private int holders;

  /** Whether the outcome has been taken or given back. */
  private boolean resolved;

  /** Whether it is to be given back at all. A value is not, until a waiter says so. */
  private boolean owed;

  synchronized void join() {
    holders++;
  }

  synchronized void owe() {
    owed = true;
  }

  synchronized void resolve() {
    resolved = true;
  }

  /** Counts out a waiter that leaves before there is an outcome. */
  synchronized void withdraw() {
    holders--;
  }

  /** Counts out a holder, and returns whether that one has to give the outcome back. */
  synchronized boolean leave() {
    holders--;
    return resolveIfOrphaned();
  }

  synchronized boolean resolveIfOrphaned() {
    boolean orphaned = holders <= 0 && owed && !resolved;
    resolved |= orphaned;
    return orphaned;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public synchronized @Nullable Object[] save() {
    return new @Nullable Object[] {holders, resolved, owed};
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public synchronized void load(@Nullable Object[] values) {
    holders = (Integer) values[0];
    resolved = (Boolean) values[1];
    owed = (Boolean) values[2];
  }
}
