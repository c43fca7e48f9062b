package camp;

import dev.coyield.SaveIds;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Snapshot;
import java.util.Base64;
import java.util.List;

/** Without arguments it prints a save. Given one, it plays that to the end. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Scheduler scheduler = new Scheduler();
    Camp camp = new Camp();
    SaveIds ids =
        new SaveIds()
            .put("camp", camp)
            .put("horn", camp.horn)
            .putAll(Guard.class, guard -> guard.name, Guard::new)
            .byValue(
                Spot.class, spot -> List.of(spot.x()), parts -> new Spot((Integer) parts.get(0)));
    if (args.length == 0) {
      Scope level = scheduler.newScope("camp");
      level.start(camp.watch(new Guard("Ann"), new Spot(3), Mood.WARY));
      level.start(camp.cook("soup", "pie"));
      scheduler.update(0.25);
      System.out.println(
          "save " + Base64.getEncoder().encodeToString(level.snapshot().toBytes(ids)));
      return;
    }
    Scope level = scheduler.restore(Snapshot.fromBytes(Base64.getDecoder().decode(args[0]), ids));
    camp.horn.fire("wolves");
    Camp.DAWN.fire("dawn");
    for (; camp.hour < 12; camp.hour++) {
      scheduler.update(0.25);
    }
    System.out.println(level.name() + " has " + level.jobs().size() + " jobs");
  }
}
