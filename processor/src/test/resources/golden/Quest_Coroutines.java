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
  protected SavePoints[] tables() {
    return new SavePoints[] {
      CollectMachine.table()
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
      if (known != null && known.version() == -1336785982) {
        return known;
      }
      return table = new SavePoints(
          -1336785982, Quest_Coroutines.class, new CollectMachine(null, null, 0), "Quest.java",
          "method; class golden.Quest; signature collect(java.util.List, int); kind routine; gives java.lang.Void | body1 587289384f483789\n"
              + "variable; name towns; declared 81c4370370124410; scope 0 3; type java.util.List<java.lang.String> | field 3\n"
              + "variable; name price; declared dea02350e625100a; scope 0 3; type int | field 0\n"
              + "variable; name town; declared e0f39f6fe71611d2/towns; scope 0 1\n"
              + "variable; role this; name this; type golden.Quest | field 1\n"
              + "variable; role cursor; name Iterator; of e0f39f6fe71611d2/town,towns; type java.util.Iterator<java.lang.String> | name1 the place in a for-each #bc8c00a2896f8ecb Iterator 1; field 2\n"
              + "statement; text 72ffaf6e1c5ee018/town,towns; shape 72ffaf6e1c5ee018/town,towns | line 16\n"
              + "statement; text a3b64a8fc3fe2d5f/town; shape a3b64a8fc3fe2d5f/town; in 0; arm body | line 17\n"
              + "statement; text 2586359eb23888c7/price; shape 448bf316460e8672 | line 19\n"
              + "statement; text e63580866e9d0c74; shape e63580866e9d0c74 | line 20\n"
              + "start; line 15; needs 3 1 0\n"
              + "point; line 17; statement 1; label travel; claim was_d763ad1c; result void; needs 3 1 4 | label1 travel; text1 77139a7175dbeb69\n"
              + "point; line 19; statement 2; claim was_fed756f2; result void; needs 3 | text1 88734fefcf65b865\n"
              + "lambda; line 19; statement 2; claim was_fed756f2; part 0; result java.util.function.BooleanSupplier; needs 3 1 | text1 81a198b0d290ad5c\n");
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
    public Object constant(int constant, Object like) {
      return null;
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
