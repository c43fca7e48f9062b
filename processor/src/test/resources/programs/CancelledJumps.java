import static support.Script.*;

import dev.coyield.*;

/** A jump that a finally calls off must not disturb one that is still on its way. */
@SuppressWarnings("finally")
public class CancelledJumps {
  @Coroutine
  static Routine<Integer> returnInFinally() {
    Co.yield();
    try {
      return Co.result(1);
    } finally {
      inner: try { return Co.result(2); } finally { break inner; }
    }
  }

  @Coroutine
  static Routine<Integer> breakInFinally() {
    for (int i = 0; i < 2; i++) {
      try {
        try {
          if (i == 0) continue;
          return Co.result(3);
        } finally {
          try {
            try { break; } finally { throw new IllegalStateException(); }
          } catch (IllegalStateException e) {
            say("called off");
          }
        }
      } finally {
        Co.yield();
      }
    }
    return Co.result(4);
  }

  @Coroutine
  public static Routine<?> run() {
    say(Co.await(returnInFinally()));
    say(Co.await(breakInFinally()));
    blocked: {
      Co.yield();
      try { break blocked; } finally { return Co.result("end"); }
    }
  }
}
