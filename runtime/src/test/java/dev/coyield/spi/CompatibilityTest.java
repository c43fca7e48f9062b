package dev.coyield.spi;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class CompatibilityTest {
  @Test
  void aProcessorOfAnotherLevelIsRefusedWithTheRemedy() {
    var old = assertThrows(IllegalStateException.class, () -> Compatibility.require(2, "0.2.0"));
    assertTrue(old.getMessage().contains("Compile it again"));
    Compatibility.require(Compatibility.LEVEL, "0.3.0");
    var refusal =
        assertThrows(
            IllegalStateException.class,
            () -> Compatibility.require(Compatibility.LEVEL + 1, "9.9.9"));
    assertTrue(refusal.getMessage().contains("Use coyield-runtime 9.9.9"));
  }
}
