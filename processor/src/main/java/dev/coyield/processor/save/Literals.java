package dev.coyield.processor.save;

import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds literals, and writes their values as the runtime's {@code Literal} reads them: a letter for
 * the type, as in class files, and a number or a string's code units.
 *
 * <pre>{@code
 * -3  →  I-3        true  →  Z1        0.5f  →  F1056964608        "Hi"  →  T00480069        null  →  N
 * }</pre>
 */
final class Literals {
  /** Stands for the literal {@code null}. */
  private static final Object NULL = new Object();

  private Literals() {}

  /** The value of a literal, which may have a sign, or null if the tree is something else. */
  static @Nullable Object valueOf(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof LiteralTree literal) {
      return literal.getValue() == null ? NULL : literal.getValue();
    } else if (tree.getKind() == Tree.Kind.UNARY_MINUS) {
      // The parser has taken the sign into a decimal integer, and left it before any other number.
      Object value = valueOf(new TreePath(path, ((UnaryTree) tree).getExpression()));
      if (value instanceof Integer number) {
        return -number;
      } else if (value instanceof Long number) {
        return -number;
      } else if (value instanceof Float number) {
        return -number;
      } else if (value instanceof Double number) {
        return -number;
      }
    }
    return null;
  }

  /** Reals go by their bits, because JDKs print some of them differently. */
  static String encode(Object value) {
    if (value instanceof String text) {
      StringBuilder units = new StringBuilder("T");
      text.chars().forEach(unit -> units.append(HexFormat.of().toHexDigits((char) unit)));
      return units.toString();
    } else if (value instanceof Boolean truth) {
      return truth ? "Z1" : "Z0";
    } else if (value instanceof Character unit) {
      return "C" + (int) unit;
    } else if (value instanceof Float number) {
      return "F" + Float.floatToIntBits(number);
    } else if (value instanceof Double number) {
      return "D" + Double.doubleToLongBits(number);
    }
    return value == NULL ? "N" : (value instanceof Long ? "J" : "I") + value;
  }

  /** Encodes the value that a variable of the type gets from the literal. */
  static String encodeAs(Object value, TypeMirror type, Javac javac) {
    Object widened = value instanceof Character unit ? Integer.valueOf(unit) : value;
    if (!(widened instanceof Number number)) {
      return encode(value);
    }
    return switch (primitiveOf(type, javac)) {
      case BYTE -> "B" + number;
      case SHORT -> "S" + number;
      case CHAR -> "C" + number;
      case INT -> encode(number.intValue());
      case LONG -> encode(number.longValue());
      case FLOAT -> encode(number.floatValue());
      case DOUBLE -> encode(number.doubleValue());
      default -> encode(value);
    };
  }

  private static TypeKind primitiveOf(TypeMirror type, Javac javac) {
    for (TypeKind kind : List.of(TypeKind.BYTE, TypeKind.SHORT, TypeKind.CHAR)) {
      TypeMirror box = javac.types().boxedClass(javac.types().getPrimitiveType(kind)).asType();
      if (javac.types().isSameType(type, box)) {
        return kind;
      }
    }
    return type.getKind();
  }

  /** Short hashes of the literals outside lambdas, in order. Equal numbers have equal hashes. */
  static List<String> hashesIn(TreePath root) {
    List<String> hashes = new ArrayList<>();
    TreeWalk.walk(
        root,
        scratch -> {
          TreePath path = Wording.withoutScratch(scratch);
          if (path != scratch) {
            hashes.addAll(hashesIn(path));
            return false;
          }
          Object value = valueOf(path);
          if (value != null) {
            Object plain = value instanceof Number number ? (Object) number.doubleValue() : value;
            hashes.add(Fingerprints.hash(encode(plain)).substring(0, 8));
          }
          return value == null && !SavedLambdas.isLambda(path.getLeaf());
        });
    return hashes;
  }
}
