package dev.coyield.spi;

/** Lets generated code check that it was compiled for this runtime. */
public final class Compatibility {
  /** Rises whenever generated code starts to need something that earlier runtimes lack. */
  public static final int LEVEL = 3;

  /** The least level whose generated code still runs. */
  private static final int LEAST_LEVEL = 3;

  private Compatibility() {}

  /**
   * Checks that this runtime can run code that needs the given level.
   *
   * @throws IllegalStateException if the runtime or the code is too old
   */
  public static void require(int level, String processorVersion) {
    if (level < LEAST_LEVEL) {
      throw new IllegalStateException(
          "This coroutine was compiled by coyield-processor "
              + processorVersion
              + ", which is too old for the coyield-runtime in use. Compile it again, from clean, with the"
              + " processor that has the runtime's version.");
    } else if (level > LEVEL) {
      throw new IllegalStateException(
          "This coroutine was compiled by coyield-processor "
              + processorVersion
              + ", but the coyield-runtime in use is older. Use coyield-runtime "
              + processorVersion
              + " or newer.");
    }
  }
}
