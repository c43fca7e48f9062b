package dev.coyield.processor.link;

import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.tree.SourceMap;
import java.util.List;
import java.util.Set;

/**
 * What the linker has to know about one source file.
 *
 * @param owners empty if the file only has blocks that never suspend
 */
public record LinkJob(List<Machines> owners, CompiledFacts facts) {
  /**
   * One owner.
   *
   * @param namedClasses the classes that its generated source names
   * @param maps one for each entry of the plan
   */
  public record Machines(LinkPlan plan, Set<ClassRef> namedClasses, List<SourceMap> maps) {}
}
