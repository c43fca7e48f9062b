package dev.coyield.engine;

import java.util.Arrays;

/**
 * When each ticket was given out, and so how long a fiber has waited. A fiber has no room for that
 * time. The older the entries, the coarser they get, so a few hundred cover any span.
 */
final class TicketTimes {
  /** An entry spans at most this share of its age. Its middle is then off by half of that. */
  private static final double SPAN = 0.08;

  /** Each entry is its last ticket, and the earliest and latest time of its tickets. */
  private static final int ENTRY = 3;

  private final RunLoop loop;
  private long[] entries = new long[16 * ENTRY];
  private int end;

  TicketTimes(RunLoop loop) {
    this.loop = loop;
  }

  /** Notes that the tickets since the last call were given out at a time that is now over. */
  void leave(long time) {
    if (end == entries.length) {
      coarsen(time);
    }
    entries[end++] = loop.lastTicket;
    entries[end++] = time;
    entries[end++] = time;
  }

  long timeOf(long ticket, long now) {
    for (int i = 0; i < end; i += ENTRY) {
      if (ticket <= entries[i]) {
        return entries[i + 1] + (entries[i + 2] - entries[i + 1]) / 2;
      }
    }
    return now;
  }

  private void coarsen(long now) {
    int last = 0;
    for (int i = ENTRY; i < end; i += ENTRY) {
      if ((double) (entries[i + 2] - entries[last + 1]) > SPAN * (double) (now - entries[i + 2])) {
        last += ENTRY;
        entries[last + 1] = entries[i + 1];
      }
      entries[last] = entries[i];
      entries[last + 2] = entries[i + 2];
    }
    end = last + ENTRY;
    if (2 * end > entries.length) {
      entries = Arrays.copyOf(entries, 2 * entries.length);
    }
  }
}
