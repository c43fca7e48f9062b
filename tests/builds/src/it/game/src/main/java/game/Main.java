package game;

import dev.coyield.Job;
import dev.coyield.Scheduler;

public class Main {
  public static void main(String[] args) {
    Scheduler scheduler = new Scheduler();
    Job<String> job = scheduler.start(new Guard().patrol());
    while (!job.isDone()) {
      scheduler.update(1 / 60.0);
    }
    System.out.println(job.result() + " " + new Bard().sing().next());
  }
}
