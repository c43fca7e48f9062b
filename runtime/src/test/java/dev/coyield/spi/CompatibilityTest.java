package dev.coyield.spi;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CompatibilityTest {
  @Test
  void onlyANewerProcessorIsRefused() {
    Compatibility.require(Compatibility.LEVEL, "0.1.0");
    var refusal =
        assertThrows(
            IllegalStateException.class,
            () -> Compatibility.require(Compatibility.LEVEL + 1, "9.9.9"));
    assertTrue(refusal.getMessage().contains("Use coyield-runtime 9.9.9"));
  }
}
