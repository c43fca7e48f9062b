package dev.coyield.benchmarks;

import java.util.List;
import java.util.Optional;

/**
 * The figures of a run.
 *
 * @param figures in the order of the report
 */
record Results(List<Figure> figures) {
  List<Workload> workloads() {
    return figures.stream().map(Figure::workload).distinct().toList();
  }

  /** Every contender's figure . */
  List<Figure> of(Workload workload) {
    return figures.stream().filter(f -> f.workload() == workload).toList();
  }

  Optional<Figure> find(Workload workload, String contender) {
    return figures.stream()
        .filter(f -> f.workload() == workload)
        .filter(f -> f.contender().equals(contender))
        .findFirst();
  }
}
