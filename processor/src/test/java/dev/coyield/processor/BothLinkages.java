package dev.coyield.processor;

import dev.coyield.processor.link.Linker;
import java.util.Map;
import javax.annotation.processing.Processor;

/**
 * Gets two builds out of one run of javac, which is most of what the fuzzer spends. The option
 * {@code -Acoyield.debug=generated} changes only the linker's last argument, so the linker runs
 * both ways.
 */
public final class BothLinkages {
  private BothLinkages() {}

  /** A processor that builds as usual, and puts the unmoved classes into the map. */
  public static Processor processor(Map<String, byte[]> unmoved) {
    return new CoroutineProcessor(
        (jobs, classes) -> {
          unmoved.putAll(Linker.link(jobs, classes, false).classes());
          return Linker.link(jobs, classes, true);
        });
  }
}
