package dev.coyield.engine;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jobs of a scope, in the order in which they came. A job knows its index, so it leaves in constant
 * time, and takes less room than with two links.
 */
final class JobList {
  static final int ABSENT = -1;

  private static final BaseJob[] NO_JOBS = {};

  /** A job that leaves makes a gap, until the array is full and is packed. */
  private @Nullable BaseJob[] jobs = NO_JOBS;

  private int end;
  private int size;

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  void add(BaseJob job) {
    if (end == jobs.length) {
      pack(size + size / 4 + 4);
    }
    job.listIndex = end;
    jobs[end++] = job;
    size++;
  }

  void remove(BaseJob job) {
    if (job.listIndex == ABSENT) {
      return;
    }
    jobs[job.listIndex] = null;
    job.listIndex = ABSENT;
    size--;
    while (end > 0 && jobs[end - 1] == null) {
      end--;
    }
    if (jobs.length > 8 * size + 2048) {
      pack(2 * size + 1024);
    }
  }

  void copyTo(List<BaseJob> list) {
    for (int i = 0; i < end; i++) {
      BaseJob job = jobs[i];
      if (job != null) {
        list.add(job);
      }
    }
  }

  private void pack(int capacity) {
    int packed = 0;
    for (int i = 0; i < end; i++) {
      BaseJob job = jobs[i];
      if (job != null && packed++ != i) {
        jobs[i] = null;
        job.listIndex = packed - 1;
        jobs[packed - 1] = job;
      }
    }
    end = packed;
    if (capacity != jobs.length) {
      jobs = Arrays.copyOf(jobs, capacity);
    }
  }
}
