package dev.coyield;

/** The markers as blocking calls, which is what a coroutine's body has to mean. */
public final class Co {
  public static void yield() {}

  public static <T> void yield(T value) {}

  public static <T> T await(Awaitable<T> awaitable) {
    return ((Routine<T>) awaitable).result;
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

  public static <X extends Throwable> void mayThrow(Class<X> type) throws X {}
}
