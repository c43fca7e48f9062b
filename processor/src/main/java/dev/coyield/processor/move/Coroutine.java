package dev.coyield.processor.move;

import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.tree.SourceMap;

/** All that is known about one coroutine whose code is to be moved. */
public record Coroutine(LinkPlan plan, LinkPlan.Entry entry, SourceMap map, Original original) {
  /** The name of its machine in class files. */
  public String machine() {
    return entry.machine().internalName();
  }

  /** Takes a clause that can follow "because". */
  public Unmovable unmovable(String reason) {
    return new Unmovable(machine(), reason);
  }
}
