package dev.coyield.spi;

import dev.coyield.spi.save.MachineFields;

/** The interface of the generated machine of a saveable coroutine. */
public interface SaveableMachine extends MachineFields {}
