package dev.coyield.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The live jobs that {@code stop(name)} has found, for which a new job of that name has to wait.
 */
final class StoppedByName {
  private final Map<String, Set<BaseJob>> jobs = new LinkedHashMap<>();

  static void add(ScopeNode scope, BaseJob job) {
    if (scope.stoppedByName == null) {
      scope.stoppedByName = new StoppedByName();
    }
    if (scope
        .stoppedByName
        .jobs
        .computeIfAbsent(job.jobName(), name -> new LinkedHashSet<>())
        .add(job)) {
      JobExtras extras = job.extras();
      extras.blocksNameIn = new ArrayList<>(extras.blocksNameIn);
      extras.blocksNameIn.add(scope);
    }
  }

  static void forget(BaseJob job, JobExtras extras) {
    for (ScopeNode scope : extras.blocksNameIn) {
      Map<String, Set<BaseJob>> jobs = Objects.requireNonNull(scope.stoppedByName).jobs;
      Set<BaseJob> named = Objects.requireNonNull(jobs.get(job.jobName()));
      named.remove(job);
      if (named.isEmpty()) {
        jobs.remove(job.jobName());
      }
    }
    extras.blocksNameIn = List.of();
  }

  List<BaseJob> named(String name) {
    return new ArrayList<>(jobs.getOrDefault(name, Set.of()));
  }

  List<BaseJob> all() {
    List<BaseJob> all = new ArrayList<>();
    jobs.values().forEach(all::addAll);
    return all;
  }
}
