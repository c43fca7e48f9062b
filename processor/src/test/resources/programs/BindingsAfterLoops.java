import static support.Script.*;

import dev.coyield.*;
import java.util.List;
import java.util.function.Supplier;

/** A binding that outlives its loop keeps its meaning when lowering changes the loop's jumps. */
public class BindingsAfterLoops {
  static final Object[] ITEMS = {1, 2.5, "sword"};

  @Coroutine
  static Routine<Void> returnThroughFinally() {
    try {
      for (String word : List.of("earlier")) say(Co.await(later(word)) + word);
      int i = 0;
      while (!(ITEMS[i] instanceof String word)) {
        if (++i == ITEMS.length) return Co.done();
      }
      Supplier<String> captured = () -> word;
      Co.yield();
      say(word + captured.get());
    } finally {
      say("closed");
    }
    return Co.done();
  }

  @Coroutine
  static Routine<Void> insideCopiedCode() throws Exception {
    try (AutoCloseable resource = () -> say("closed")) {
      {
        String word = "earlier";
        Co.yield();
        say(word + (resource != null));
      }
      synchronized (ITEMS) {
        int i = -1;
        search:
        do {
          if (++i == 0) continue search;
          if (i == ITEMS.length) return Co.done();
        } while (!(ITEMS[i] instanceof String word) || word.isEmpty());
        Supplier<String> captured = () -> word;
        say(captured.get());
      }
    }
    return Co.done();
  }

  @Coroutine
  static Routine<Void> continueToAHeadThatWaits() {
    int round = 0;
    rounds:
    while (Co.await(later(round++ < 2))) {
      int i = 0;
      for (; !(ITEMS[i] instanceof String word); i++) {
        if (round == 1) continue rounds;
      }
      word += "!";
      say(word);
    }
    return Co.done();
  }

  @Coroutine
  static Routine<String> yieldOfASwitch(int kind) {
    return Co.result(
        switch (kind) {
          case 0 -> {
            String word = "earlier";
            Co.yield();
            yield word;
          }
          default -> {
            int i = 0;
            while (!(ITEMS[i] instanceof String word)) {
              if (++i == kind) yield "none";
            }
            yield word;
          }
        });
  }

  /** The first block's binding must not reach on to where the local of its name is read. */
  @Coroutine
  static Routine<Void> unusedBinding(Object item) {
    {
      if (!(item instanceof String word)) {
        Co.yield();
        return Co.done();
      }
    }
    String word = "local";
    Co.yield();
    say(word);
    return Co.done();
  }

  /** javac 17 wrote wrong stack map frames for a switch after a loop whose binding had ended. */
  @Coroutine
  static Routine<Void> switchAfterTheLoop(int kind, boolean waits) {
    try {
      int i = 0;
      if (waits) {
        while (!(ITEMS[i++] instanceof String text)) Co.yield();
        switch (kind) {
          case 0:
            int n = 1;
            say(text + n);
            break;
          case 1:
            n = 2;
            say(text + n);
        }
      }
      i = 0;
      while (!(ITEMS[i] instanceof String unused)) {
        if (++i == ITEMS.length) return Co.done();
      }
      switch (kind) {
        case 0:
          long first = 1, second = 2;
          say(first + second);
          break;
        case 1:
          say("no variable");
      }
    } finally {
      say("closed");
    }
    return Co.done();
  }

  @Coroutine
  public static Routine<?> run() throws Exception {
    Co.await(returnThroughFinally());
    Co.await(insideCopiedCode());
    Co.await(continueToAHeadThatWaits());
    for (int kind : new int[] {0, 1, 5}) say(Co.await(yieldOfASwitch(kind)));
    Co.await(unusedBinding("binding"));
    Co.await(switchAfterTheLoop(1, true));
    Co.await(switchAfterTheLoop(1, false));
    return Co.result("end");
  }
}
