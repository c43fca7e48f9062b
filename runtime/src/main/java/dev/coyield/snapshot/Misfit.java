package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.spi.save.SavedPlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A saved job that does not fit today's code, and why.
 *
 * @param routines those that the user wrote, outermost first
 */
public record Misfit(BaseJob job, String problem, List<Standing> routines) {
  /** Names the job, the problem with its remedy, and where the job stood. */
  public String message() {
    String place = routines.isEmpty() ? "" : routines.get(routines.size() - 1).place().where();
    return job
        + " cannot be restored. "
        + problem
        + (problem.contains(place) ? "" : " The job stood at " + place + ".");
  }

  /** Where a routine stood, and what was saved of it. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Standing(SavedPlace place, @Nullable Object[] values) {}
}
