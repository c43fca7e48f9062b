package game;

import dev.coyield.Scheduler;

public class Main {
  public static void main(String[] args) {
    Scheduler scheduler = new Scheduler();
    System.out.println(scheduler.runBlocking(new Door().open(2)));
    try {
      scheduler.runBlocking(new Door().open(0));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
  }
}
