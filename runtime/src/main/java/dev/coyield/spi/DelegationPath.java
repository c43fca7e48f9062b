package dev.coyield.spi;

import static dev.coyield.spi.BaseGenerator.FINISHED;
import static dev.coyield.spi.BaseGenerator.READY;

import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The way from a generator through its nested {@code yieldAll}s to the innermost one, so that an
 * element costs the same at any depth.
 *
 * <p>It is only a cache of the {@code delegate} links, and an element stays in the generator that
 * made it. So a generator on the path may also be pulled or closed by someone else.
 */
final class DelegationPath implements Iterable<Machine> {
  private BaseGenerator<?>[] generators = new BaseGenerator<?>[4];
  private int depth;

  DelegationPath(BaseGenerator<?> outermost) {
    generators[depth++] = outermost;
  }

  /** Runs generators until one holds an element, and returns it, or null when all have ended. */
  @Nullable BaseGenerator<?> findElement() {
    Throwable failure = null;
    while (true) {
      BaseGenerator<?> innermost = generators[depth - 1];
      if (innermost.state == READY) {
        return innermost;
      }
      if (innermost.state == FINISHED) {
        if (depth == 1) {
          break;
        }
        generators[--depth] = null;
        continue;
      }
      innermost.checkNotRunning();
      BaseGenerator<?> delegate = innermost.delegate;
      try {
        if (failure != null) {
          Throwable thrown = failure;
          failure = null;
          innermost.stepWith(thrown);
        } else if (delegate == null || delegate.state == FINISHED) {
          innermost.delegate = null;
          innermost.step();
        } else {
          failure = enter(delegate);
        }
      } catch (Throwable escaped) {
        Traces.escaped(escaped, depth, this);
        failure = escaped;
      }
    }
    if (failure != null) {
      throw Machines.rethrow(failure);
    }
    return null;
  }

  /** Stops every generator, innermost first, and then throws the first failure of a clean-up. */
  void stopAll() {
    Throwable failure = null;
    while (depth > 1 || generators[0].state != FINISHED) {
      BaseGenerator<?> innermost = generators[depth - 1];
      BaseGenerator<?> delegate = innermost.delegate;
      innermost.checkNotRunning();
      if (innermost.state == FINISHED) {
        generators[--depth] = null;
      } else if (delegate != null && delegate.state != FINISHED) {
        push(delegate);
      } else {
        try {
          innermost.stop();
        } catch (Throwable escaped) {
          Traces.escaped(escaped, depth, this);
          if (failure == null) {
            failure = escaped;
          } else if (failure != escaped) {
            failure.addSuppressed(escaped);
          }
        }
      }
    }
    if (failure != null) {
      throw Machines.rethrow(failure);
    }
  }

  /** Goes one level deeper, or returns the reason why not. */
  private @Nullable Throwable enter(BaseGenerator<?> delegate) {
    try {
      Machines.checkDepth(depth + 1);
    } catch (IllegalStateException tooDeep) {
      Traces.raised(tooDeep, Machines.class, this);
      Machine.closeResource(delegate, tooDeep);
      return tooDeep;
    }
    push(delegate);
    return null;
  }

  private void push(BaseGenerator<?> generator) {
    if (depth == generators.length) {
      generators = Arrays.copyOf(generators, 2 * depth);
    }
    generators[depth++] = generator;
  }

  /** Goes from the innermost generator outwards. */
  @Override
  public Iterator<Machine> iterator() {
    return IntStream.range(0, depth).<Machine>mapToObj(i -> generators[depth - 1 - i]).iterator();
  }
}
