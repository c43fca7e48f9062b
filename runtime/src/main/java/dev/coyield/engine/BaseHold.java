package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/** A hold, which pauses a scope while it is open. Its one saved value is that scope. */
public abstract class BaseHold extends Resource {

  /** The scope that it pauses, where null is the scheduler of the job that took it. */
  private transient @Nullable BaseScope target;

  /** Set while it pauses one. */
  transient @Nullable ScopeNode paused;

  /** It is kept for {@code inspect}, which is asked most when the job is long gone. */
  transient @Nullable String takerName;

  protected BaseHold() {}

  /** Creates a hold on a scope, which is still to be opened. */
  protected BaseHold(BaseScope target) {
    this.target = target;
  }

  @Override
  protected final void begin() {
    ScopeNode scope = target != null ? target.node : takenIn != null ? takenIn.loop.root : null;
    BaseJob job = Resources.takerOf(this);
    takerName = job == null ? null : job.jobName();
    if (scope != null) {
      Pausing.take(this, scope);
    }
  }

  @Override
  protected final void end(boolean inRestore) {
    Pausing.release(this);
  }

  @Override
  protected final Stateful contents() {
    return new Stateful() {
      @Override
      public String tag() {
        return "Scope.hold";
      }

      @Override
      public @Nullable Object[] save() {
        ScopeNode scope = target == null ? null : target.node;
        return new @Nullable Object[] {scope != null && scope.parent == null ? null : target};
      }

      @Override
      public boolean fits(@Nullable Object[] values) {
        return values.length == 1 && (values[0] == null || values[0] instanceof BaseScope);
      }

      @Override
      public void load(@Nullable Object[] values) {
        target = (BaseScope) values[0];
      }
    };
  }
}
