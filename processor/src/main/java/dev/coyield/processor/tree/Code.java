package dev.coyield.processor.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A piece of Java: the user's text, with the parts that lowering cares about picked out.
 *
 * @param precedence how tightly it holds together, if it is an expression
 */
public record Code(List<Part> parts, Precedence precedence) {
  public static final Code EMPTY = new Code(List.of());

  /** The levels of precedence that lowering has to tell apart. */
  public enum Precedence {
    /** A name, a call or anything else that a dot can follow. */
    PRIMARY,
    /** An operation that binds at least as tightly as {@code &&}. */
    CONJUNCTION,
    /** Anything else, and any code of which nothing is known. */
    LOOSE
  }

  public Code(List<Part> parts) {
    this(parts, Precedence.LOOSE);
  }

  /** Joins code, parts, types and variables (as reads). Any other piece stands for its text. */
  public static Code of(Object... pieces) {
    List<Part> parts = new ArrayList<>(pieces.length);
    for (Object piece : pieces) {
      add(piece, parts);
    }
    boolean isName = parts.size() == 1 && parts.get(0) instanceof Part.Use;
    return new Code(parts, isName ? Precedence.PRIMARY : Precedence.LOOSE);
  }

  private static void add(Object piece, List<Part> parts) {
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

  public Code with(Precedence newPrecedence) {
    return new Code(parts, newPrecedence);
  }

  /** This code after a line mark, if there is one. */
  public Code from(Part.@Nullable Line line) {
    return line == null ? this : of(line, this).with(precedence);
  }

  /** The first line mark among the parts, or null. */
  public Part.@Nullable Line firstLine() {
    for (Part part : parts) {
      if (part instanceof Part.Line line) {
        return line;
      }
    }
    return null;
  }

  /** Replaces each part, without looking inside it. A replacement must not bind more loosely. */
  public Code replace(Function<Part, Object> replacement) {
    List<Part> replaced = new ArrayList<>(parts.size());
    for (Part part : parts) {
      add(replacement.apply(part), replaced);
    }
    return new Code(replaced, precedence);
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
    Part sole = null;
    for (Part part : parts) {
      if (!(part instanceof Part.Line)) {
        if (sole != null) {
          return null;
        }
        sole = part;
      }
    }
    return sole;
  }

  /** This expression, in parentheses unless a dot can follow it. */
  public Code asPrimary() {
    return precedence == Precedence.PRIMARY || sole() instanceof Part.Use
        ? this
        : of("(", this, ")").with(Precedence.PRIMARY);
  }

  /** This expression as an operand of {@code &&}, {@code ||} or {@code ?:}. */
  public Code asCondition() {
    return precedence == Precedence.LOOSE ? asPrimary() : this;
  }

  public Code negated() {
    return of("!", asPrimary()).with(Precedence.CONJUNCTION);
  }
}
