package game;

import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Job;
import dev.coyield.Routine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

public final class Main {
  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws Exception {
    Scheduler scheduler = new Scheduler();
    if (args[0].equals("save")) {
      Scope level = scheduler.newScope();
      Signal<String> bell = new Signal<>();
      level.start(Quests.trade(bell, 5));
      try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("slot.sav"))) {
        Wait[] waits = {Wait.seconds(1), Wait.frames(2), Wait.every(3)};
        Job<?> won = level.start(Routine.select(bell, Co.result("first")));
        out.writeObject(
            new Object[] {level.snapshot(), bell, bell.listen(), won, won.result(), waits});
      }
      return;
    }
    Object[] save;
    try (ObjectInputStream in = new ObjectInputStream(new FileInputStream("slot.sav"))) {
      save = (Object[]) in.readObject();
    }
    scheduler.restore((Snapshot) save[0]);
    ((Signal<String>) save[1]).fire("ding");
    for (; !scheduler.jobs().isEmpty() && Quests.gold < 9; Quests.gold++) {
      scheduler.update(0.5);
    }
    if (((Job<?>) save[3]).result().equals(save[4])) {
      System.out.println("won " + ((Channel<?>) save[2]).size());
    }
    System.out.println("gold " + Quests.gold);
  }
}
