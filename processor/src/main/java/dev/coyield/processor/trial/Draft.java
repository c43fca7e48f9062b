package dev.coyield.processor.trial;

import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.tree.Doubt;
import dev.coyield.processor.tree.LinkPlan;
import dev.coyield.processor.write.SourceWriter;
import java.util.List;

/** A generated source that has not been written yet, with the coroutines that it comes from. */
public record Draft(
    List<ScratchMethod> methods, SourceWriter.Source source, LinkPlan plan, Doubt doubt) {
  /** A token makes a few bytes of code, and a method may have 65,535. */
  private static final int TOKENS_THAT_SURELY_FIT = 6_000;

  boolean needsTrial() {
    return doubt != Doubt.NONE || needsBytecode();
  }

  boolean hasWidenedTypes() {
    return doubt == Doubt.TYPES || doubt == Doubt.CASTS;
  }

  boolean needsBytecode() {
    return doubt == Doubt.CASTS || source.largestMachine() >= TOKENS_THAT_SURELY_FIT;
  }
}
