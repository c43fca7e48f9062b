package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Type;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * A source of the scratch compiler: stubs, and in an owner's file the real text of some members.
 */
public final class ScratchSource extends SimpleJavaFileObject {
  /** A generator's operand is stored in this array, so that javac checks and types it. */
  public static final String ELEMENT = "element$coyield";

  /** Where something stands in this source. */
  public record Span(int start, int end) {
    public boolean contains(long position) {
      return start <= position && position < end;
    }
  }

  private final ClassRef name;
  private final StringBuilder text = new StringBuilder();

  /** For each piece of the user's text, by where it starts here, where it starts in their file. */
  private final NavigableMap<Integer, Integer> userOffsets = new TreeMap<>();

  private final Map<UserMember, Span> methods = new LinkedHashMap<>();
  private final List<Span> operands = new ArrayList<>();
  private final Set<Span> values = new HashSet<>();

  ScratchSource(ClassRef name) {
    super(new File("/" + name.internalName() + ".java").toURI(), Kind.SOURCE);
    this.name = name;
  }

  ClassRef name() {
    return name;
  }

  void append(String more) {
    text.append(more);
  }

  /** Appends a coroutine. Only a generator has an element type. */
  void appendMethod(
      UserMember method, String file, @Nullable Type elementType, SourcePositions positions) {
    CompilationUnitTree unit = method.unit();
    int start = text.length();
    int from = (int) positions.getStartPosition(unit, method.tree());
    if (elementType != null) {
      from =
          copy(
              file,
              from,
              afterBrace(
                  file,
                  (int) positions.getStartPosition(unit, ((MethodTree) method.tree()).getBody())));
      // An array, because a guard may not assign a variable.
      text.append(StubText.code(Code.of(elementType, "[] ", ELEMENT, " = null;")));
      for (Tree operand : yieldOperands(method)) {
        int operandStart = (int) positions.getStartPosition(unit, operand);
        from = copy(file, from, operandStart);
        text.append(ELEMENT).append("[0] = ");
        int shift = text.length() - operandStart;
        Function<Tree, Span> spanOf =
            tree ->
                new Span(
                    (int) positions.getStartPosition(unit, tree) + shift,
                    (int) positions.getEndPosition(unit, tree) + shift);
        operands.add(spanOf.apply(operand));
        branchesOf(operand).map(spanOf).forEach(values::add);
      }
    }
    copy(file, from, (int) positions.getEndPosition(unit, method.tree()));
    methods.put(method, new Span(start, text.length()));
    text.append('\n');
  }

  /**
   * Appends the member around some blocks. A field's stub stays, so its text follows {@code head}.
   */
  void appendHost(
      UserMember member, String head, Tree code, String file, SourcePositions positions) {
    int start = text.length();
    int from = (int) positions.getStartPosition(member.unit(), code);
    userOffsets.put(start, from);
    text.append(head);
    for (int inferred : LombokVal.positionsIn(member, file, positions)) {
      from = copy(file, from, inferred) + LombokVal.NAME.length();
      text.append(LombokVal.MEANING);
    }
    copy(file, from, (int) positions.getEndPosition(member.unit(), code));
    methods.put(member, new Span(start, text.length()));
  }

  /** Where the brace that starts here ends. It may be written as a Unicode escape. */
  public static int afterBrace(CharSequence text, int start) {
    int end = start + 1;
    while (text.charAt(start) == '\\' && text.charAt(end) == 'u') {
      end++;
    }
    return text.charAt(start) == '\\' ? end + 4 : end;
  }

  /** Where the brace that ends here starts. */
  public static int beforeBrace(CharSequence text, int end) {
    int start = end - 1;
    while (text.charAt(start) != '}' && text.charAt(start) != '\\') {
      start--;
    }
    return start;
  }

  private int copy(String file, int from, int to) {
    userOffsets.put(text.length(), from);
    text.append(file, from, to);
    return to;
  }

  /**
   * Nothing has a type yet, so this finds the calls that are written with {@code Co} before them.
   */
  private static List<Tree> yieldOperands(UserMember method) {
    String marker = method.kind().elementMarker();
    List<Tree> operands = new ArrayList<>();
    TreeWalk.walk(
        method.path(),
        path -> {
          if (path.getLeaf() instanceof MethodInvocationTree call
              && call.getArguments().size() == 1
              && call.getMethodSelect() instanceof MemberSelectTree select
              && select.getIdentifier().toString().equals(marker)
              && List.of("Co", "dev.coyield.Co").contains(select.getExpression().toString())) {
            operands.add(call.getArguments().get(0));
          }
          return !(path.getLeaf() instanceof LambdaExpressionTree
              || path.getLeaf() instanceof ClassTree);
        });
    return operands;
  }

  /** The expression, and those inside it that it can evaluate to. */
  private static Stream<Tree> branchesOf(Tree value) {
    Stream<? extends Tree> inner = Stream.empty();
    if (value instanceof ParenthesizedTree parenthesised) {
      inner = Stream.of(parenthesised.getExpression());
    } else if (value instanceof ConditionalExpressionTree choice) {
      inner = Stream.of(choice.getTrueExpression(), choice.getFalseExpression());
    } else if (value instanceof SwitchExpressionTree choice) {
      inner =
          choice.getCases().stream()
              .map(CaseTree::getBody)
              .filter(ExpressionTree.class::isInstance);
    }
    return Stream.concat(Stream.of(value), inner.flatMap(ScratchSource::branchesOf));
  }

  Map<UserMember, Span> methods() {
    return methods;
  }

  /** Whether the position is in the operand of a generator's yield. */
  boolean isInOperand(int position) {
    return operands.stream().anyMatch(span -> span.contains(position));
  }

  /** Whether the span is a value that a generator yields. */
  boolean isYielded(Span span) {
    return values.contains(span);
  }

  /** The position in the user's file of a position in one of the coroutines here. */
  public int userOffset(int position) {
    Map.Entry<Integer, Integer> piece = requireNonNull(userOffsets.floorEntry(position));
    return piece.getValue() + position - piece.getKey();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }
}
