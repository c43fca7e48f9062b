package golden;

import dev.coyield.Routine;
import dev.coyield.Wait;
import dev.coyield.spi.Catalogue;
import dev.coyield.spi.Compatibility;
import dev.coyield.spi.RoutineMachine;
import dev.coyield.spi.SaveableMachine;
import dev.coyield.spi.machine.Origin;
import dev.coyield.spi.save.Copies;
import dev.coyield.spi.save.SavePoints;
import dev.coyield.spi.save.SavedLambda;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.annotation.processing.Generated;

/**
 * The state machines of the coroutines in {@link golden.Quest}.
 *
 * <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
 * finds its way back to suspension point k. It returns the point at which it suspends next.
 */
@Generated("dev.coyield.processor.CoroutineProcessor")
@SuppressWarnings({"all", "cast", "overrides", "rawtypes", "serial", "unchecked"})
final class Quest_Coroutines extends Catalogue {
  /**
   * A saved game finds the machines through this instance.
   */
  static final Catalogue CATALOGUE = new Quest_Coroutines();

  static {
    Compatibility.require(3, "0.3.0");
  }

  private Quest_Coroutines() {
  }

  static Routine<Void> collect(Quest self, List<String> towns, int price) {
    return new CollectMachine(self, towns, price);
  }

  @Override
  protected SavePoints savePointsOf(String signature) {
    return switch (signature) {
      case "collect(java.util.List, int)" -> CollectMachine.table();
      default -> null;
    };
  }

  /**
   * Runs {@link golden.Quest#collect}.
   */
  private static final class CollectMachine extends RoutineMachine<Void> implements SaveableMachine {
    private static SavePoints table;

    private Quest self;

    private List<String> towns;

    private int price;

    private Iterator<String> townIterator;

    CollectMachine(Quest self, List<String> towns, int price) {
      this.self = self;
      this.towns = towns;
      this.price = price;
    }

    @Override
    protected int resume(int at) throws Throwable {
      if (at == 0) {
        townIterator = Copies.of(towns).iterator();
      }
      if (at <= 1) {
        while (at != 0 || townIterator.hasNext()) {
          if (at == 0) {
            String town = townIterator.next();
            return sleep(/* point */ 1, town.length()); // Quest.java:17
          }
          at = 0;
        }
        this.townIterator = null;
        return suspend(/* point */ 2, Wait.until(lambda0(self, price))); // Quest.java:19
      }
      return done();
    }

    @Override
    protected void release() {
      self = null;
      towns = null;
      townIterator = null;
    }

    /**
     * How a saved game knows each place, and which variables it needs there.
     * A hot swap changes the version, so that the table is built again.
     */
    static SavePoints table() {
      SavePoints known = table;
      if (known != null && known.version() == -798967186) {
        return known;
      }
      return table = new SavePoints(
          -798967186, Quest_Coroutines.class, new CollectMachine(null, null, 0), "Quest.java",
          "method; class golden.Quest; signature collect(java.util.List, int); gives routine of java.lang.Void; body 587289384f483789",
          "variable; field 1; is this: golden.Quest",
          "variable; field 0; is price: int",
          "variable; field 3; is towns: java.util.List<java.lang.String>",
          "variable; field 2; is the place in a for-each #bc8c00a2896f8ecb Iterator 1: java.util.Iterator<java.lang.String>",
          "start; line 15; needs 0 1 2",
          "point; line 17; label travel; text 77139a7175dbeb69; result void; needs 0 1 3",
          "point; line 19; text 88734fefcf65b865; result void; needs 0",
          "lambda; line 19; text 81a198b0d290ad5c; result java.util.function.BooleanSupplier; needs 0 1");
    }

    static BooleanSupplier lambda0(Quest self, int price) {
      BooleanSupplier body0 = () -> self.gold >= price;
      return new SavedBooleanSupplier().wrap(body0, table(), 0, new Object[] {self, price});
    }

    @Override
    public SavePoints savePoints() {
      return table();
    }

    @Override
    public SaveableMachine blank() {
      return new CollectMachine(null, null, 0);
    }

    @Override
    public Object saveField(int field) {
      return switch (field) {
        case 0 -> this.price;
        case 1 -> this.self;
        case 2 -> this.townIterator;
        default -> this.towns;
      };
    }

    @Override
    public void loadField(int field, Object value) {
      switch (field) {
        case 0 -> this.price = (int) value;
        case 1 -> this.self = (Quest) value;
        case 2 -> this.townIterator = (Iterator<String>) Copies.holding(String.class, value);
        default -> this.towns = (List<String>) value;
      }
    }

    @Override
    public SavedLambda blankLambda(int lambda) {
      return switch (lambda) {
        default -> new SavedBooleanSupplier();
      };
    }

    @Override
    public Object loadLambda(int lambda, Object[] captured) {
      return switch (lambda) {
        default -> lambda0((Quest) captured[0], (int) captured[1]);
      };
    }

    @Override
    protected Origin origin() {
      return Origins.ofCollectMachine;
    }
  }

  /**
   * Holds a lambda together with what a snapshot has to know of it.
   */
  private static final class SavedBooleanSupplier extends SavedLambda implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
      return ((BooleanSupplier) lambdaIn(this)).getAsBoolean();
    }
  }

  /**
   * Where each machine comes from, for stack traces and dumps.
   */
  private static final class Origins {
    static final Origin ofCollectMachine = new Origin(
        "golden.Quest", "collect", "Quest.java", "17 19");
  }
}
