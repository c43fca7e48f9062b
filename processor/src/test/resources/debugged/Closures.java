package debugged;

import static debugged.Stage.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

public class Closures {
  private int score = 1;

  class Inner {
    @Coroutine
    Routine<Void> nested(String who) {
      Co.yield();
      Runnable r = () -> log(who + score);
      r.run();
      score++;
      return Co.done();
    }
  }

  @Coroutine
  Routine<Void> run(String player, long stake) {
    int bonus = 3;
    record Pair(int left, int right) {
      int sum() {
        return left + right;
      }
    }
    class Counter {
      int count = bonus;

      void add(int more) {
        count += more + score;
        log(player + count);
      }
    }
    Counter counter = new Counter();
    Co.yield();
    counter.add(new Pair(1, 2).sum());
    Function<Integer, Supplier<String>> maker = n -> {
      int doubled = n * 2;
      return () -> {
        return player + doubled + stake + score;
      };
    };
    Co.yield();
    log(maker.apply(2).get());
    for (int i = 0; i < 2; i++) {
      int round = i;
      List.of(1, 2).forEach(each -> log(each + round));
      Co.yield();
      Supplier<Runnable> supplier = () -> new Runnable() {
        @Override
        public void run() {
          log(round + player + score);
        }
      };
      supplier.get().run();
    }
    Runnable saved = (Runnable & java.io.Serializable) () -> {
      log(player + bonus);
    };
    Co.yield();
    saved.run();
    List.of("x").forEach(Stage::log);
    List.of("x").forEach(this::note);
    new Counter().add(1);
    Co.yield(new Inner().nested("in"));
    return Co.done();
  }

  private void note(String text) {
    log(text);
  }

  public static Routine<?> start() {
    return new Closures().run("Ada", 9);
  }
}
