package debugged;

import static debugged.Stage.*;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

public class Handlers {
  record Door(String name) implements AutoCloseable {
    @Override
    public void close() {
      log("closed " + name);
    }
  }

  @Coroutine
  Routine<Integer> cleanUp(int mode) {
    String state = "start";
    try {
      Co.yield();
      if (mode == 1) {
        return Co.result(1);
      }
      if (mode == 2) {
        throw new IllegalStateException("two");
      }
      state = "body";
    } catch (IllegalArgumentException e) {
      log("never");
    } catch (IllegalStateException e) {
      log(e.getMessage());
      Co.yield();
      log(e.getMessage() + state);
    } finally {
      log("cleaning " + state);
      Co.yield();
      log("clean");
    }
    return Co.result(0);
  }

  @Coroutine
  Routine<Void> resources(boolean fails) {
    try (Door front = new Door("front")) {
      Co.yield();
      log(front);
    }
    try (Door a = new Door("a");
        Door b = new Door("b")) {
      int got = Co.await(later(fails ? -1 : 1));
      log(a.name() + b.name() + got);
    }
    catch (IllegalStateException e) {
      log("caught");
    }
    for (int i = 0; i < 3; i++) {
      try {
        if (i == 0) {
          continue;
        }
        Co.yield();
        if (i == 1) {
          break;
        }
      } finally {
        log("round " + i);
      }
    }
    try {
      log("plain");
    } finally {
      log("plain finally");
    }
    try {
      try {
        Co.await(later(-1));
      } finally {
        log("inner");
      }
    } catch (RuntimeException e) {
      log("outer " + e.getMessage());
    }
    return Co.done();
  }

  @Coroutine
  Routine<Void> all() {
    log(Co.await(cleanUp(0)));
    log(Co.await(cleanUp(1)));
    log(Co.await(cleanUp(2)));
    Co.yield(resources(false));
    Co.yield(resources(true));
    return Co.done();
  }

  public static Routine<?> start() {
    return new Handlers().all();
  }
}
