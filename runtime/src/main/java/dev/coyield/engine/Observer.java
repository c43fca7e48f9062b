package dev.coyield.engine;

/** A routine that waits for a job to end, and is not given the job's outcome. */
public interface Observer {}
