package dev.coyield.spi;

/** Lets generated code check that the runtime is at least as new as its processor. */
public final class Compatibility {
  /** Rises whenever generated code starts to need something that earlier runtimes lack. */
  public static final int LEVEL = 2;

  private Compatibility() {}

  /**
   * Checks that this runtime can run code that needs the given level.
   *
   * @throws IllegalStateException if the runtime is too old
   */
  public static void require(int level, String processorVersion) {
    if (level > LEVEL) {
      throw new IllegalStateException(
          "This coroutine was compiled by coyield-processor "
              + processorVersion
              + ", but the coyield-runtime in use is older. Use coyield-runtime "
              + processorVersion
              + " or newer.");
    }
  }
}
