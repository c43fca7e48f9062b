package dev.coyield;

/** The markers as blocking calls, which is what a coroutine's body has to mean. */
public final class Co {
  public static void yield() {}

  public static <T> void yield(T value) {
    if (value instanceof Routine<?> routine) {
      routine.run();
    }
  }

  public static <T> T await(Awaitable<T> awaitable) {
    return ((Routine<T>) awaitable).run();
  }

  public static <R> R done() {
    @SuppressWarnings("unchecked")
    R finished = (R) result(null);
    return finished;
  }

  public static <T> Routine<T> result(T value) {
    Routine<T> routine = new Routine<>();
    routine.result = value;
    return routine;
  }

  public interface Block {
    void run() throws Exception;
  }

  public static Routine<Void> routine(Block block) {
    return routine(
        () -> {
          block.run();
          return null;
        });
  }

  public static <T> Routine<T> routine(java.util.concurrent.Callable<T> block) {
    Routine<T> routine = new Routine<>();
    routine.block = block;
    return routine;
  }

  public static <X extends Throwable> void mayThrow(Class<X> type) throws X {}
}
