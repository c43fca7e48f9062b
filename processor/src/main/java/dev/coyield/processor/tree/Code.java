package dev.coyield.processor.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A piece of Java: the user's text, with the parts that lowering cares about picked out. */
public record Code(List<Part> parts) {
  public static final Code EMPTY = new Code(List.of());
  private static final Pattern PRIMARY = Pattern.compile("\\(\\)|[\\w$][\\w$.()\\[\\]]*+");
  private static final Pattern LOOSER_THAN_AND = Pattern.compile("[?|]|(?<![=!<>])=(?!=)|<<=|>>=");

  /** Joins code, parts, types and variables (as reads). Any other piece stands for its text. */
  public static Code of(Object... pieces) {
    List<Part> parts = new ArrayList<>();
    for (Object piece : pieces) {
      if (piece instanceof Code code) {
        parts.addAll(code.parts);
      } else if (piece instanceof Part part) {
        parts.add(part);
      } else if (piece instanceof Type type) {
        parts.add(new Part.TypeUse(type));
      } else if (piece instanceof Variable variable) {
        parts.add(new Part.Use(variable, Part.Access.READ));
      } else {
        parts.add(new Part.Text(piece.toString()));
      }
    }
    return new Code(parts);
  }

  public static Code join(String separator, List<?> pieces) {
    List<Object> all = new ArrayList<>();
    for (Object piece : pieces) {
      if (!all.isEmpty()) {
        all.add(separator);
      }
      all.add(piece);
    }
    return of(all.toArray());
  }

  /** Replaces each part, without looking inside it. */
  public Code replace(Function<Part, Object> replacement) {
    return of(parts.stream().map(replacement).toArray());
  }

  /** This code as it stands inside a lambda or a local class. */
  public Code captured() {
    return replace(
        part ->
            part instanceof Part.Use use
                ? new Part.Use(use.variable(), Part.Access.CAPTURE)
                : part);
  }

  /** The one part that this code consists of, apart from line marks, or null. */
  public @Nullable Part sole() {
    List<Part> rest = parts.stream().filter(part -> !(part instanceof Part.Line)).limit(2).toList();
    return rest.size() == 1 ? rest.get(0) : null;
  }

  /** This expression, in parentheses unless it is plainly a name or a chain of calls. */
  public Code asPrimary() {
    return PRIMARY.matcher(shape()).matches() ? this : of("(", this, ")");
  }

  /** This expression as an operand of {@code &&}, {@code ||} or {@code ?:}. */
  public Code asCondition() {
    return LOOSER_THAN_AND.matcher(shape()).find() ? of("(", this, ")") : this;
  }

  /**
   * The text with names reduced to a letter and brackets emptied, or "?" where a literal or a
   * comment makes the brackets uncertain.
   */
  private String shape() {
    StringBuilder shape = new StringBuilder();
    int depth = 0;
    for (Part part : parts) {
      for (char c : shapeOf(part).toCharArray()) {
        if ("\"'\\/".indexOf(c) >= 0) {
          return "?";
        }
        depth -= ")]}".indexOf(c) >= 0 ? 1 : 0;
        if (depth == 0) {
          shape.append(c);
        }
        depth += "([{".indexOf(c) >= 0 ? 1 : 0;
      }
    }
    return shape.toString().replace("this.<x>", "");
  }

  private static String shapeOf(Part part) {
    if (part instanceof Part.Text text) {
      return text.text();
    } else if (part instanceof Part.Operand operand) {
      return operand.code().shape();
    } else if (part instanceof Part.Update) {
      return "x = x";
    }
    return part instanceof Part.Line || part instanceof Part.Effect ? "" : "x";
  }
}
