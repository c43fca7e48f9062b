package dev.coyield.processor.bind;

import com.sun.source.tree.LiteralTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Indentation means something in a text block, so one is written afresh from its value. */
final class TextBlocks {
  private TextBlocks() {}

  /** Returns null for any other tree. */
  static @Nullable Code rewrite(TreePath path, Body body) {
    if (!(path.getLeaf() instanceof LiteralTree literal)
        || !(literal.getValue() instanceof String value)) {
      return null;
    }
    CharSequence written =
        body.method()
            .source()
            .getCharContent(true)
            .subSequence(body.start(literal), body.end(literal));
    if (written.toString().lines().count() == 1) {
      return null;
    }
    StringBuilder block = new StringBuilder("\"\"\"\n");
    for (String line : value.split("\n", -1)) {
      block.append("    ").append(escapeLine(line)).append('\n');
    }
    // The last line ends at the delimiter, which also fixes the indentation.
    block.setLength(block.length() - 1);
    Part lastLine = new Part.Line(body.method().userLine(body.end(literal) - 1));
    return Code.of(
        block, value.endsWith("\n") || value.isEmpty() ? "" : "\\\n    ", lastLine, "\"\"\"");
  }

  private static String escapeLine(String line) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      boolean isLast = i == line.length() - 1;
      if (c == '\\' || (c == '"' && line.startsWith("\"\"", i + 1))) {
        escaped.append('\\').append(c);
      } else if (c < ' ' || (c == ' ' && isLast)) {
        escaped.append(
            c == '\t' ? "\\t" : c == ' ' ? "\\s" : String.format(Locale.ROOT, "\\%03o", (int) c));
      } else {
        // An empty continuation line keeps exotic white space from being stripped.
        escaped.append(c).append(isLast && Character.isWhitespace(c) ? "\\\n    " : "");
      }
    }
    return escaped.toString();
  }
}
