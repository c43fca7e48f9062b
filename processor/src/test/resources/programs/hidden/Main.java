import static support.Script.*;

import depot.Depot;
import dev.coyield.*;
import java.util.*;

/** Values whose classes this package cannot name, held across suspensions. */
public class Main {
  static class Lists {
    @Coroutine
    static Routine<Void> keep() {
      var crates = Depot.crates();
      Co.yield();
      say(Depot.label(crates, 1));
      say(Depot.label(Depot.crates(), Co.await(later(2))));
      say(Depot.label(Co.await(later(crates)), Co.await(later(3))));
      for (Object crate : new Depot.Rack()) {
        Co.yield();
        say(crate);
      }
      say(crates.get(0) + " " + Co.await(later(4)));
      var builder = crates.isEmpty() ? new StringBuilder("a") : new StringBuffer("b");
      Co.yield();
      say("" + (Object) builder);
      return Co.done();
    }
  }

  @Coroutine
  static Routine<Void> keepValues(Depot depot) {
    say(Depot.label(Depot.grade(), Co.await(later(1))));
    var ticket = Depot.ticket(7);
    Co.yield();
    say(Depot.label(ticket, 2) + ", " + ticket);
    ticket = Depot.ticket(Co.await(later(8)));
    say(depot.redeem(ticket, Co.await(later(3))));
    say(new Depot.Receipt(depot.current, Co.await(later(4))));
    depot.current = Co.await(later(true)) ? Depot.ticket(Co.await(later(9))) : ticket;
    say(depot.current + " " + Co.await(later(5)));
    var all = Depot.grades();
    for (int i = 0; i < 2; i++) {
      say(Depot.label(all[i], Co.await(later(6))));
    }
    var grades = depot.current == ticket ? null : Co.await(later(Depot.gradeList()));
    say(Depot.count(grades, Co.await(later(7))));
    say(grades.get(1) + " " + Co.await(later(8)));
    var vehicle = grades.isEmpty() ? new Depot.Van() : new Depot.Cart();
    say(Depot.drive(vehicle, Co.await(later(9))));
    Object seen = Co.await(Co.<Object>result(ticket));
    say(seen);
    return Co.done();
  }

  @Coroutine
  public static Routine<?> run() {
    Co.yield(Lists.keep());
    return keepValues(new Depot());
  }
}
