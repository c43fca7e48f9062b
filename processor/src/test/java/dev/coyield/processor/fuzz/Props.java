package dev.coyield.processor.fuzz;

import java.util.function.IntSupplier;

/** Small types for generated bodies to use. */
public final class Props {
  private Props() {}

  /** An exception that the fuzzer made, whose message is the same in both runs. */
  interface Numbered {}

  public static final class Red extends RuntimeException implements Numbered {
    private static final long serialVersionUID = 1;

    public Red(int number) {
      super("#" + number);
    }
  }

  public static final class Blue extends RuntimeException implements Numbered {
    private static final long serialVersionUID = 1;

    public Blue(int number) {
      super("#" + number);
    }
  }

  public static final class Checked extends Exception implements Numbered {
    private static final long serialVersionUID = 1;

    public Checked(int number) {
      super("#" + number);
    }
  }

  public static final class Fatal extends Error implements Numbered {
    private static final long serialVersionUID = 1;

    public Fatal(int number) {
      super("#" + number);
    }
  }

  public record Pair(Object left, Object right) {}

  public abstract static class Counter implements IntSupplier {
    private final int start;

    protected Counter(int start) {
      this.start = start;
    }

    @Override
    public String toString() {
      return "counter from " + start;
    }
  }

  /** Logs when it is closed, and then may throw. */
  public static final class Resource implements AutoCloseable {
    private final Probe probe;
    private final int id;

    Resource(Probe probe, int id) {
      this.probe = probe;
      this.id = id;
    }

    public static int id(Resource resource) {
      return resource == null ? -1 : resource.id;
    }

    @Override
    public String toString() {
      return "resource " + id;
    }

    @Override
    public void close() {
      probe.log("close", id);
      if (probe.failsToClose()) {
        throw new Blue(id);
      }
    }
  }

  /** Throws any exception without declaring it, as a suspension point does. */
  @SuppressWarnings("unchecked")
  static <X extends Throwable> RuntimeException rethrow(Throwable failure) throws X {
    throw (X) failure;
  }
}
