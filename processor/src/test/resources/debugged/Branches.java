package debugged;

import static debugged.Stage.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

public class Branches {
  enum Mood { CALM, ANGRY, ASLEEP }

  @Coroutine
  Routine<Integer> react(Mood mood, Object seen) {
    final int limit = 3;
    int score;
    switch (mood) {
      case CALM -> Co.yield();
      case ANGRY -> {
        String shout = "hey";
        Co.yield();
        log(shout);
      }
      default -> log("zzz");
    }
    switch (mood.ordinal()) {
      case 0:
        log("zero");
      case 1:
        Co.yield();
        log("one");
        break;
      default:
        log("other");
    }
    score = switch (mood) {
      case CALM -> 1;
      case ANGRY -> Co.await(later(2));
      case ASLEEP -> {
        Co.yield();
        yield 3;
      }
    };
    if (seen instanceof String text && text.length() > 1) {
      Co.yield();
      log(text);
    } else if (seen instanceof Integer number) {
      log(number + Co.await(later(limit)));
    } else {
      Co.yield();
    }
    if (!(seen instanceof String name)) {
      return Co.result(score);
    }
    Co.yield();
    log(name);
    if (score > 0) Co.yield();
    assert score > 0;
    boolean both = score > 0 && Co.await(later(1)) > 0;
    int picked = both ? Co.await(later(4)) : 5;
    return later(picked);
  }

  @Coroutine
  Routine<Void> all() {
    log(Co.await(react(Mood.CALM, "abc")));
    log(Co.await(react(Mood.ANGRY, 7)));
    log(Co.await(react(Mood.ASLEEP, 2.0)));
    return Co.done();
  }

  public static Routine<?> start() {
    return new Branches().all();
  }
}
