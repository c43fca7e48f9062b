package dev.coyield.processor.analyse;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Type;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** A source of the scratch compiler: stubs, and in an owner's file the real text of coroutines. */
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

  private final Map<UserMethod, Span> methods = new LinkedHashMap<>();
  private final List<Span> operands = new ArrayList<>();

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
      UserMethod method, String file, @Nullable Type elementType, SourcePositions positions) {
    CompilationUnitTree unit = method.unit();
    int start = text.length();
    int from = (int) positions.getStartPosition(unit, method.tree());
    if (elementType != null) {
      from =
          copy(
              file,
              from,
              afterBrace(file, (int) positions.getStartPosition(unit, method.tree().getBody())));
      // An array, because a guard may not assign a variable.
      text.append(StubText.code(Code.of(elementType, "[] ", ELEMENT, " = null;")));
      for (Tree operand : yieldOperands(method)) {
        int operandStart = (int) positions.getStartPosition(unit, operand);
        from = copy(file, from, operandStart);
        text.append(ELEMENT).append("[0] = ");
        int length = (int) positions.getEndPosition(unit, operand) - operandStart;
        operands.add(new Span(text.length(), text.length() + length));
      }
    }
    copy(file, from, (int) positions.getEndPosition(unit, method.tree()));
    methods.put(method, new Span(start, text.length()));
    text.append('\n');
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

  /** {@code yield} can only be called with a qualifier, so the calls show without types. */
  private static List<Tree> yieldOperands(UserMethod method) {
    List<Tree> operands = new ArrayList<>();
    TreeWalk.walk(
        method.path(),
        path -> {
          if (path.getLeaf() instanceof MethodInvocationTree call
              && call.getArguments().size() == 1
              && call.getMethodSelect() instanceof MemberSelectTree select
              && select.getIdentifier().contentEquals("yield")
              && List.of("Co", "dev.coyield.Co").contains(select.getExpression().toString())) {
            operands.add(call.getArguments().get(0));
          }
          return !(path.getLeaf() instanceof LambdaExpressionTree
              || path.getLeaf() instanceof ClassTree);
        });
    return operands;
  }

  Map<UserMethod, Span> methods() {
    return methods;
  }

  /** The operand of a generator's yield around this position, or null. */
  @Nullable Span operandAt(long position) {
    return operands.stream().filter(span -> span.contains(position)).findFirst().orElse(null);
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
