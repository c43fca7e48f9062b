package dev.coyield.benchmarks.workloads;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Crowd} as a bare list of hand-written iterators: the floor for any scheduler. */
public final class IteratorWalkers {
  private IteratorWalkers() {}

  /** Creates an iterator for each walker. */
  public static Trial start(Crowd crowd) {
    List<Iterator<?>> walkers = new ArrayList<>();
    for (int id = 0; id < crowd.size(); id++) {
      walkers.add(walker(crowd.kinds[id], crowd.positions, id));
    }
    frame(walkers);
    return crowd.steppedBy(() -> frame(walkers));
  }

  private static void frame(List<Iterator<?>> walkers) {
    for (int i = 0; i < walkers.size(); i++) {
      Iterator<?> walker = walkers.get(i);
      if (walker.hasNext()) {
        walker.next();
      }
    }
  }

  private abstract static class Walker implements Iterator<@Nullable Object> {
    @Override
    public boolean hasNext() {
      return true;
    }
  }

  private static Walker walker(int kind, int[] positions, int id) {
    return switch (kind) {
      case 1 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 1;
              return null;
            }
          };
      case 2 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 2;
              return null;
            }
          };
      case 3 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 3;
              return null;
            }
          };
      case 4 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 4;
              return null;
            }
          };
      case 5 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 5;
              return null;
            }
          };
      case 6 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 6;
              return null;
            }
          };
      case 7 ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 7;
              return null;
            }
          };
      default ->
          new Walker() {
            @Override
            public @Nullable Object next() {
              positions[id] += 8;
              return null;
            }
          };
    };
  }
}
