import static support.Script.*;

import dev.coyield.*;
import java.util.*;

/** Literals and comments stay text. */
public class UsersText {
  @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE)
  @interface Checked {}
  @interface Note { String value() default ""; int level() default 1; }
  static class Nested {}

  @Coroutine
  @Note(level = 2)
  public static Routine<?> run() {
    // $L $T $> */ /* "
    String größe = "$L $$ $> */ \uffff \u2028 \u0085 é 😀"; // trailing $S
    /* a block
     * comment */ int a = 1, /* between */ b[] = {2}, c;
    Co.yield(); // after a yield
    String \u0061b = """
          indented $N
        "quoted" \"""
        \ttab\s
        joined \
        line

        last""";
    @Checked Nested nested = new @Checked Nested();
    if (a > 0) {
      @Note("local") @Checked Nested other = (@Checked Nested) nested;
      List<@Checked Nested> list = List.of(other);
      say(list.size());
    }
    Object annotated = new Object() { @Checked Nested field; @Note("m") @Override public String toString() { return "" + field; } };
    c = Co.await(later(3 // inside an operand
        + 4));
    say(größe + ab + a + b[0] + c + annotated + """
        """ + """
          end
        """ + """
        "\"""" + '\\' + "\\u0041");
    return Co.result(null);
    // at the very end
  }
}
