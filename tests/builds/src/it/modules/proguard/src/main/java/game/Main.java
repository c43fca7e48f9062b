package game;

import dev.coyield.Co;
import dev.coyield.Scheduler;

public class Main {
  public static void main(String[] args) {
    Scheduler scheduler = new Scheduler();
    Door door = new Door();
    System.out.println(scheduler.runBlocking(Co.routine(() -> Co.await(door.open(2)))));
    try {
      scheduler.runBlocking(new Door().open(0));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
  }
}
