package dev.coyield.processor.fuzz;

import java.util.Iterator;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;

/** Hides a future or an iterator inside a plain object, which a saveable coroutine may hold. */
public final class Errand<T> {
  private final CompletionStage<T> future;
  private final Iterator<T> elements;

  public Errand(CompletionStage<T> future, Iterator<T> elements) {
    this.future = future;
    this.elements = elements;
  }

  public boolean isDone() {
    return future.toCompletableFuture().isDone();
  }

  public T outcome() {
    try {
      return future.toCompletableFuture().join();
    } catch (CompletionException e) {
      throw Props.rethrow(e.getCause());
    }
  }

  public boolean hasMore() {
    return elements.hasNext();
  }

  public T take() {
    return elements.next();
  }
}
