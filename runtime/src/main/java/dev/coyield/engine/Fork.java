package dev.coyield.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A routine that has parts on fibers of their own. It stays the top routine of its own fiber while
 * they live.
 */
public interface Fork {
  /** Takes the outcome of a part. The fork's own fiber runs next. */
  void partEnded(int index, @Nullable Object outcome);

  /** Returns the parts that have started and not ended, from left to right. */
  List<Part> parts();

  /** Returns the number of its parts. */
  int size();

  /** Takes a part that has been rebuilt. */
  void adopt(Part part);
}
