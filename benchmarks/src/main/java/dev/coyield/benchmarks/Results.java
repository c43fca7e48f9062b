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

  /** Every contender's figure at the workload's own size. */
  List<Figure> of(Workload workload) {
    return figures.stream().filter(f -> f.workload() == workload && f.scale() == 1).toList();
  }

  Optional<Figure> find(Workload workload, String contender, int scale) {
    return figures.stream()
        .filter(f -> f.workload() == workload && f.scale() == scale)
        .filter(f -> f.contender().equals(contender))
        .findFirst();
  }
}
