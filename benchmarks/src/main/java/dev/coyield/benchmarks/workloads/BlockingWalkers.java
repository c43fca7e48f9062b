package dev.coyield.benchmarks.workloads;

/** The walkers of a {@link Crowd} as plain loops, for the peers that have a stack each. */
final class BlockingWalkers {
  private BlockingWalkers() {}

  static Runnable walker(int kind, int[] positions, int id, Runnable awaitFrame) {
    return switch (kind) {
      case 1 ->
          () -> {
            while (true) {
              positions[id] += 1;
              awaitFrame.run();
            }
          };
      case 2 ->
          () -> {
            while (true) {
              positions[id] += 2;
              awaitFrame.run();
            }
          };
      case 3 ->
          () -> {
            while (true) {
              positions[id] += 3;
              awaitFrame.run();
            }
          };
      case 4 ->
          () -> {
            while (true) {
              positions[id] += 4;
              awaitFrame.run();
            }
          };
      case 5 ->
          () -> {
            while (true) {
              positions[id] += 5;
              awaitFrame.run();
            }
          };
      case 6 ->
          () -> {
            while (true) {
              positions[id] += 6;
              awaitFrame.run();
            }
          };
      case 7 ->
          () -> {
            while (true) {
              positions[id] += 7;
              awaitFrame.run();
            }
          };
      default ->
          () -> {
            while (true) {
              positions[id] += 8;
              awaitFrame.run();
            }
          };
    };
  }
}
