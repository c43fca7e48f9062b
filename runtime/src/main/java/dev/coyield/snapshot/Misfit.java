package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;

/** A saved job that does not fit today's code, and why. */
public record Misfit(BaseJob job, String message) {}
