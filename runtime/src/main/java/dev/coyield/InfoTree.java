package dev.coyield;

import java.util.ArrayList;
import java.util.List;

/** Walks a tree of {@link ScopeInfo} and {@link JobInfo} of any depth, without recursion. */
final class InfoTree {
  private InfoTree() {}

  /** Lists the scopes, jobs and parts, each before those that it holds. */
  static List<Object> nodes(Object root) {
    List<Object> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i) instanceof ScopeInfo scope) {
        nodes.addAll(scope.jobs());
        nodes.addAll(scope.scopes());
      } else if (nodes.get(i) instanceof JobInfo job) {
        nodes.addAll(job.parts());
        if (job.ownScope() != null) {
          nodes.add(job.ownScope());
        }
      }
    }
    return nodes;
  }

  /** Returns a flat list that is equal only for equal trees. */
  static List<Object> facts(Object root) {
    List<Object> facts = new ArrayList<>();
    for (Object node : nodes(root)) {
      if (node instanceof ScopeInfo scope) {
        facts.add(List.of(scope.name(), scope.timeScale(), scope.paused(), scope.holds()));
        facts.add(List.of(scope.jobs().size(), scope.scopes().size()));
      } else if (node instanceof JobInfo job) {
        facts.add(List.of(job.name(), job.state(), job.stopping(), job.routines()));
        facts.add(List.of(job.waitsFor(), job.waitedSeconds()));
        facts.add(List.of(job.parts().size(), job.ownScope() != null));
      }
    }
    return facts;
  }
}
