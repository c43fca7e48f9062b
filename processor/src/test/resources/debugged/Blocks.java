package debugged;

import static debugged.Stage.later;
import static debugged.Stage.log;

import dev.coyield.*;
import java.util.function.Function;

public class Blocks {
  private int score = 1;

  Routine<Integer> open(String player, long stake) {
    return Co.routine(() -> {
      int bonus = Co.await(later(2));
      for (int i = 0; i < bonus; i++) {
        Co.yield();
        score += i;
      }
      if (stake < 0) {
        log("never");
      }
      Runnable lambda = () -> log(player + bonus);
      Co.yield(Co.routine(() -> {
        log(player);
        Co.yield();
        log(score + bonus);
      }));
      lambda.run();
      return bonus + score;
    });
  }

  Function<String, Routine<Void>> listener(String greeting) {
    return new Function<>() {
      int clicks;

      @Override
      public Routine<Void> apply(String actor) {
        return Co.routine(() -> {
          clicks++;
          Co.yield();
          log(greeting + actor + score);
        });
      }
    };
  }

  @Coroutine
  Routine<Void> all() {
    log(Co.await(open("Ada", 9)));
    Co.yield(listener("hello").apply("menu"));
    return Co.done();
  }

  public static Routine<?> start() {
    return new Blocks().all();
  }
}
