package dev.coyield.snapshot;

import dev.coyield.engine.JobFiber;

/** A saved job that does not fit today's code, and why. */
public record Misfit(JobFiber job, String message) {}
