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

  /** Its subclasses inherit members that have the names of generated ones. */
  public abstract static class Counter implements IntSupplier {
    public static final class View {}

    protected int self2;
    protected int tCopy;
    protected int countCopy;
    private final int start;

    protected Counter(int start) {
      this.start = start;
    }

    protected void view() {}

    protected void superOf() {}

    protected void outerOfOwner() {}

    @Override
    public String toString() {
      return "counter from " + start;
    }
  }

  /** Logs when it is closed, and then may throw. */
  public static class Handle {
    private final Probe probe;
    final int id;

    Handle(Probe probe, int id) {
      this.probe = probe;
      this.id = id;
    }

    public void close() {
      probe.log("close", id);
      if (probe.failsToClose()) {
        throw new Blue(id);
      }
    }
  }

  /** Inherits {@code close} from a class that is no resource. */
  public static final class Resource extends Handle implements AutoCloseable {
    Resource(Probe probe, int id) {
      super(probe, id);
    }

    public static int id(Resource resource) {
      return resource == null ? -1 : resource.id;
    }

    @Override
    public String toString() {
      return "resource " + id;
    }
  }

  /** Throws any exception without declaring it, as a suspension point does. */
  @SuppressWarnings("unchecked")
  static <X extends Throwable> RuntimeException rethrow(Throwable failure) throws X {
    throw (X) failure;
  }
}
