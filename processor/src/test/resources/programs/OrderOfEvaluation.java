import static support.Script.*;

import dev.coyield.*;
import java.util.*;

/** What is computed, unboxed, checked or initialised before a suspension stays before it. */
public class OrderOfEvaluation {
  static class Lazy { static { say("initialised"); } Lazy(int n) { say("made " + n); } }

  static OrderOfEvaluation instance() { say("instance"); return null; }
  static int shared = 1;
  static void take(int a, long b) { say(a + " " + b); }
  static void spread(int... values) { say(Arrays.toString(values)); }

  @Coroutine
  static Routine<Integer> change() { Co.yield(); shared += 10; return Co.result(1); }

  @Coroutine
  @SuppressWarnings({"static", "lossy-conversions"})
  public static Routine<?> run() {
    Integer none = null;
    int x = 1;
    try { take(none, Co.await(later(1))); } catch (NullPointerException e) { say("argument"); }
    try { spread(none, Co.await(later(1))); } catch (NullPointerException e) { say("varargs"); }
    try { say(none + Co.await(later(1))); } catch (NullPointerException e) { say("sum"); }
    try { say(none == Co.await(later(none))); } catch (NullPointerException e) { say("identity"); }
    try { none += Co.await(later(1)); } catch (NullPointerException e) { say("compound"); }
    try { say(new int[none][Co.await(later(1))]); } catch (NullPointerException e) { say("dimension"); }
    int[] missing = null;
    try { missing[say(0)] = Co.await(later(1)); } catch (NullPointerException e) { say("store"); }
    try { missing[say(0)] += Co.await(later(1)); } catch (NullPointerException e) { say("update"); }
    take(x, Co.await(later(x = 5)) + x++);
    (x) += x * Co.await(later(x++));
    shared += Co.await(change());
    instance().shared *= Co.await(change()) + 1;
    byte b = 100;
    b += Co.await(later(100));
    b >>>= Co.await(later(1L));
    char c = 'a';
    c *= Co.await(later(1.1));
    Object text = "t";
    text += Co.await(later("u"));
    String s = null;
    s += Co.await(later(1)) + 2;
    long wide = 1;
    wide <<= Co.await(later(33));
    x /= Co.await(later(0.5f));
    int[] cells = {1, 2};
    cells[Co.await(later(1))]++;
    say(x + " " + shared + " " + b + c + text + s + wide + -Co.await(later(-1)) + cells[1]);
    new Lazy(Co.await(later(1)));
    say(Co.await(later(false)) ? Co.await(later(1)) : 2.0);
    return Co.result(null);
  }
}
