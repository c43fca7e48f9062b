package debugged;

import static debugged.Stage.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

public class Loops {
  private int total;

  @Coroutine
  Routine<Void> run(int[] numbers, List<String> words) {
    for (int number : numbers) {
      Co.yield();
      total += number;
    }
    for (String word : words) {
      if (word.isEmpty()) {
        continue;
      }
      Co.yield();
      log(word);
    }
    for (String word : words) {
      Co.yield();
    }
    for (int number : numbers) {
      Co.yield();
    }
    int n = 0;
    do {
      Co.yield();
      n++;
    } while (n < 2);
    while (true) {
      n++;
      if (n > 4) {
        break;
      }
      Co.yield();
    }
    outer:
    for (int i = 0; i < 3; i++) {
      for (int j = 0; j < 3; j++) {
        if (j == 2) continue outer;
        if (i == 2) break outer;
        Co.yield();
        log(i + " " + j);
      }
    }
    for (long i = 5; i < 7; i++) {
      Co.yield();
      log(i);
    }
    while (n-- > 3) Co.yield();
    for (int i = 0; i < 2; i++) Co.yield();
    while (Co.await(later(n)) < 4) {
      n++;
    }
    for (int i = 0; i < 3; i += Co.await(later(2))) {
      log(i);
    }
    do {
      n--;
    } while (Co.await(later(n)) > 2);
    if (n > 0) {
      for (String word : words) {
        Co.yield();
        log(word);
      }
    }
    Collection<String> some = words;
    for (String word : some) {
      Co.yield();
      if (word.isEmpty()) {
        break;
      }
      log(word);
    }
    for (String word : some) {
      if (word.isEmpty()) {
        break;
      }
      log(word);
    }
    log(total);
    return Co.done();
  }

  public static Routine<?> start() {
    return new Loops().run(new int[] {1, 2}, List.of("a", "", "b"));
  }
}
