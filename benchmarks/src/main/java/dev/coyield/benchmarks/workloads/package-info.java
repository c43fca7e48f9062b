/** The work that is measured, written once for coyield and once for each peer. */
@NullMarked
package dev.coyield.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
