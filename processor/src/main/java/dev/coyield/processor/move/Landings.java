package dev.coyield.processor.move;

import java.util.List;
import org.objectweb.asm.tree.LabelNode;

/**
 * Where a step enters the user's code.
 *
 * @param start where it begins the first time. What comes before only picks the place to go to
 * @param points where it goes on after suspension point 1, 2 and so on
 */
public record Landings(LabelNode start, List<LabelNode> points) {}
