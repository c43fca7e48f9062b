package dev.coyield.processor.bind;

import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Copies the user's text as it was written, except where the structure of the machine or the
 * meaning of a name calls for something else.
 *
 * <p>The code for a tree is made in layers, from the inside out. With a private {@code hp}, the
 * receiver of {@code target().hp = Co.await(roll())} goes through all three:
 *
 * <pre>
 * rebound   self.target()
 * saved     targetValue             assigned before the await
 * wrapped   view(targetValue)
 * </pre>
 */
public final class Copier {
  private static final Pattern LINE_BREAK = Pattern.compile("\\r\\n|\\r|\\n");

  /** Takes apart what the machine cannot run as text: suspensions, and jumps out of the copy. */
  public interface Structure {
    /** The code for such a tree, or null for any other. */
    @Nullable Code takeApart(TreePath path);
  }

  private record Edit(int end, Code replacement) {}

  private final Body body;
  private final CharSequence text;
  private final Structure structure;
  private final Rebinder rebinder;
  private final IdentityHashMap<Tree, UnaryOperator<Code>> savers = new IdentityHashMap<>();
  private final IdentityHashMap<Tree, UnaryOperator<Code>> wrappers = new IdentityHashMap<>();

  private final NavigableMap<Integer, Edit> newNames = new TreeMap<>();

  /** How far the current statement is indented; its further lines lose that much. */
  private int indent;

  /** Only an instance method has a {@code self}. */
  public Copier(Body body, StandIns standIns, @Nullable Variable self, Structure structure) {
    this.body = body;
    this.text = body.method().source().getCharContent(true);
    this.structure = structure;
    this.rebinder = new Rebinder(body, this, standIns, self);
    body.renamed().values().forEach(this::rename);
  }

  /** A declaration's name has no tree: it is the last such word before the initialiser. */
  private void rename(Body.Renamed variable) {
    VariableTree tree = variable.declaration();
    int end = tree.getInitializer() == null ? body.end(tree) : body.start(tree.getInitializer());
    int start = text.subSequence(0, end).toString().lastIndexOf(tree.getName().toString());
    newNames.put(start, new Edit(start + tree.getName().length(), Code.of(variable.name())));
  }

  /** Says how to keep an operand across a suspension, when the copy gets to it. */
  public void save(Tree operand, UnaryOperator<Code> saver) {
    savers.merge(operand, saver, (inner, outer) -> code -> outer.apply(inner.apply(code)));
  }

  /** Says what to make of a child's code when the copy gets to it. */
  void wrap(Tree child, UnaryOperator<Code> wrapper) {
    wrappers.merge(child, wrapper, (inner, outer) -> code -> outer.apply(inner.apply(code)));
  }

  /** Copies a statement, or an expression that the lowered code will place on its own. */
  public Code statement(TreePath path) {
    int outer = indent;
    indent = indentAt(body.start(path.getLeaf()));
    Code code = copy(path).from(new Part.Line(body.line(path.getLeaf())));
    indent = outer;
    return code;
  }

  public Code copy(TreePath path) {
    Code replaced = replace(path);
    return (replaced != null ? replaced : splice(path)).with(precedenceOf(path.getLeaf()));
  }

  /** What replaces a tree has to fit into the text around it, so it binds at least as tightly. */
  private static Code.Precedence precedenceOf(Tree tree) {
    return switch (tree.getKind()) {
      case IDENTIFIER, MEMBER_SELECT, METHOD_INVOCATION, ARRAY_ACCESS, PARENTHESIZED ->
          Code.Precedence.PRIMARY;
      case ASSIGNMENT,
          CONDITIONAL_OR,
          CONDITIONAL_EXPRESSION,
          SWITCH_EXPRESSION,
          LAMBDA_EXPRESSION,
          MEMBER_REFERENCE ->
          Code.Precedence.LOOSE;
      default ->
          tree instanceof CompoundAssignmentTree
              ? Code.Precedence.LOOSE
              : Code.Precedence.CONJUNCTION;
    };
  }

  /** Copies a tree that the structure has looked at, and leaves in one piece. */
  public Code rebound(TreePath path) {
    Code replaced = rebinder.bind(path);
    return replaced != null ? replaced : splice(path);
  }

  private @Nullable Code replace(TreePath path) {
    Tree tree = path.getLeaf();
    UnaryOperator<Code> layer =
        wrappers.containsKey(tree) ? wrappers.remove(tree) : savers.remove(tree);
    if (layer != null) {
      return layer.apply(copy(path));
    }
    Code takenApart = structure.takeApart(path);
    return takenApart != null ? takenApart : rebinder.bind(path);
  }

  /** Copies a tree's own text, and replaces only what is below it. */
  Code splice(TreePath path) {
    return splice(path, body.start(path.getLeaf()), body.end(path.getLeaf()));
  }

  /** The same for a stretch of the tree's text. */
  Code splice(TreePath root, int start, int end) {
    NavigableMap<Integer, Edit> edits = new TreeMap<>(newNames.subMap(start, end));
    Set<Tree> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    TreeWalk.walk(
        root,
        path -> {
          Tree tree = path.getLeaf();
          if (tree == root.getLeaf() || !body.isWritten(tree)) {
            return true;
          }
          int from = body.start(tree);
          int to = body.end(tree);
          if (!seen.add(tree) || (from >= 0 && to >= 0 && (to <= start || from >= end))) {
            return false;
          }
          Code code = from < 0 || to < 0 ? null : replace(path);
          if (code != null) {
            edits.putIfAbsent(from, new Edit(to, code));
          }
          return code == null;
        });
    List<Object> pieces = new ArrayList<>();
    int position = start;
    for (Map.Entry<Integer, Edit> edit : edits.entrySet()) {
      if (edit.getKey() >= position) {
        pieces.add(text(position, edit.getKey()));
        pieces.add(edit.getValue().replacement());
        position = edit.getValue().end();
      }
    }
    pieces.add(text(position, end));
    return Code.of(pieces.toArray());
  }

  private Code text(int start, int end) {
    List<Part> parts = new ArrayList<>();
    Matcher lineBreak = LINE_BREAK.matcher(text).region(start, end);
    int position = start;
    while (lineBreak.find()) {
      parts.add(new Part.Text(text.subSequence(position, lineBreak.start()) + "\n"));
      position = lineBreak.end();
      parts.add(new Part.Line(body.method().userLine(position)));
      for (int limit = Math.min(end, position + indent); position < limit && isBlank(position); ) {
        position++;
      }
    }
    if (position < end) {
      parts.add(new Part.Text(text.subSequence(position, end).toString()));
    }
    return new Code(parts);
  }

  /** The text between two statements, which can only be white space and comments. */
  public String comments(int start, int end) {
    return start >= end ? "" : text.subSequence(start, end).toString();
  }

  /** Where the name that ends a pattern starts. */
  int startOfName(int end) {
    int start = end;
    while (Character.isJavaIdentifierPart(text.charAt(start - 1))
        || Character.isSurrogate(text.charAt(start - 1))
        || text.charAt(start - 1) == '\\') {
      start--;
    }
    return start;
  }

  private int indentAt(int position) {
    int lineStart = position;
    while (lineStart > 0
        && text.charAt(lineStart - 1) != '\n'
        && text.charAt(lineStart - 1) != '\r') {
      lineStart--;
    }
    int end = lineStart;
    while (isBlank(end)) {
      end++;
    }
    return end - lineStart;
  }

  private boolean isBlank(int position) {
    return text.charAt(position) == ' ' || text.charAt(position) == '\t';
  }
}
