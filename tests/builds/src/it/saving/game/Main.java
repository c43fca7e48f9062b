package game;

import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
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
        out.writeObject(new Object[] {level.snapshot(), bell});
      }
      return;
    }
    try (ObjectInputStream in = new ObjectInputStream(new FileInputStream("slot.sav"))) {
      Object[] save = (Object[]) in.readObject();
      scheduler.restore((Snapshot) save[0]);
      ((Signal<String>) save[1]).fire("ding");
    }
    for (; !scheduler.jobs().isEmpty() && Quests.gold < 9; Quests.gold++) {
      scheduler.update(0.5);
    }
    System.out.println("gold " + Quests.gold);
  }
}
