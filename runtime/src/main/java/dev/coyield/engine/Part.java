package dev.coyield.engine;

/** The fiber of one part of a {@link Fork}. It belongs to the same job as its parent. */
public final class Part extends Fiber {
  public final Fiber parent;

  /** Which part of the fork it runs. */
  public final int index;

  private final BaseJob job;

  public Part(Fiber parent, int index) {
    this.parent = parent;
    this.index = index;
    this.job = parent.job();
    this.depth = parent.depth;
  }

  @Override
  BaseJob job() {
    return job;
  }
}
