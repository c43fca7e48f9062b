/** Runs each workload for each contender, and reports the figures. */
@NullMarked
package dev.coyield.benchmarks;

import org.jspecify.annotations.NullMarked;
