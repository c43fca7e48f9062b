package dev.coyield.spi.generator;

import static dev.coyield.spi.generator.BaseGenerator.DELEGATING;
import static dev.coyield.spi.generator.BaseGenerator.FINISHED;
import static dev.coyield.spi.generator.BaseGenerator.HANDING_OVER;
import static dev.coyield.spi.generator.BaseGenerator.IDLE;
import static dev.coyield.spi.generator.BaseGenerator.READY;

import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import dev.coyield.spi.machine.Traces;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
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

  BaseGenerator<?> innermost() {
    return generators[depth - 1];
  }

  /** Runs generators until one holds an element, and returns it, or null when all have ended. */
  @Nullable BaseGenerator<?> findElement() {
    while (true) {
      BaseGenerator<?> innermost;
      try {
        innermost = run();
      } catch (Throwable escaped) {
        Traces.escaped(escaped, depth, this);
        deliver(escaped);
        continue;
      }
      if (innermost.state == READY) {
        return innermost;
      } else if (innermost.state == FINISHED) {
        return null;
      }
      innermost.checkNotRunning();
      deliver(refuseToGoDeeper(innermost));
    }
  }

  /**
   * Steps, enters and leaves generators. It returns the innermost when that holds an element, is
   * the outermost and has ended, is running already, or would nest too deeply.
   */
  private BaseGenerator<?> run() throws Throwable {
    BaseGenerator<?> innermost = innermost();
    while (true) {
      if (innermost.state == IDLE) {
        innermost.step();
      }
      if (innermost.state == HANDING_OVER
          && depth > 1
          && generators[depth - 2].state == HANDING_OVER) {
        // Of a chain of tail calls only the first stays, since somebody may hold that one.
        BaseGenerator<?> next = innermost.delegate;
        innermost = pop();
        innermost.delegate = next;
      }
      if (innermost.state == DELEGATING || innermost.state == HANDING_OVER) {
        BaseGenerator<?> delegate = Objects.requireNonNull(innermost.delegate);
        if (delegate.state == FINISHED) {
          innermost.delegate = null;
          innermost.state = IDLE;
        } else if (depth < Machines.MAX_DEPTH) {
          push(delegate);
          innermost = delegate;
        } else {
          return innermost;
        }
      } else if (innermost.state == FINISHED && depth > 1) {
        innermost = pop();
      } else if (innermost.state != IDLE) {
        return innermost;
      }
    }
  }

  /** Throws a failure in each generator, from the innermost outwards, until one survives it. */
  private void deliver(Throwable first) {
    Throwable failure = first;
    while (depth > 1 || innermost().state != FINISHED) {
      BaseGenerator<?> innermost = innermost();
      if (innermost.state == FINISHED) {
        pop();
        continue;
      }
      innermost.checkNotRunning();
      try {
        innermost.stepWith(failure);
        return;
      } catch (Throwable escaped) {
        Traces.escaped(escaped, depth, this);
        failure = escaped;
      }
    }
    throw Machines.rethrow(failure);
  }

  /** Stops every generator, innermost first, and then throws the first failure of a clean-up. */
  void stopAll() {
    Throwable failure = null;
    while (depth > 1 || generators[0].state != FINISHED) {
      BaseGenerator<?> innermost = innermost();
      BaseGenerator<?> delegate = innermost.delegate;
      innermost.checkNotRunning();
      if (innermost.state == FINISHED) {
        pop();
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

  private Throwable refuseToGoDeeper(BaseGenerator<?> innermost) {
    Throwable tooDeep = Machines.tooDeep();
    Traces.raised(tooDeep, Machines.class, this);
    Machines.closeResource(innermost.delegate, tooDeep);
    return tooDeep;
  }

  /** Drops the innermost generator, and returns the one that takes its place. */
  private BaseGenerator<?> pop() {
    generators[--depth] = null;
    return innermost();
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
