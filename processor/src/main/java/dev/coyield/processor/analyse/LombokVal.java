package dev.coyield.processor.analyse;

import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds Lombok's {@code val} in the member around a block, where the scratch compiler needs its
 * meaning.
 */
final class LombokVal {
  static final String NAME = "val";
  static final String MEANING = "final var";

  private static final Pattern IMPORT = Pattern.compile("import\\s+lombok\\.(val|\\*)\\s*;");

  private LombokVal() {}

  /** Where each stands in the file. Lombok may have changed the trees of the types already. */
  static SortedSet<Integer> positionsIn(UserMember member, String file, SourcePositions positions) {
    SortedSet<Integer> found = new TreeSet<>();
    if (!file.contains("lombok") || !IMPORT.matcher(file).find()) {
      return found;
    }
    int start = (int) positions.getStartPosition(member.unit(), member.tree());
    TreeWalk.forEach(
        member.path(),
        path -> {
          if (path.getLeaf() instanceof VariableTree variable) {
            Tree value =
                path.getParentPath().getLeaf() instanceof EnhancedForLoopTree loop
                        && loop.getVariable() == variable
                    ? loop.getExpression()
                    : variable.getInitializer();
            int end = value == null ? -1 : (int) positions.getStartPosition(member.unit(), value);
            Matcher head =
                Pattern.compile(
                        "\\bval\\s+"
                            + Pattern.quote(variable.getName().toString())
                            + "\\s*[=:]\\s*$")
                    .matcher(file);
            if (end > start && head.region(start, end).find()) {
              found.add(head.start());
            }
          }
        });
    return found;
  }
}
