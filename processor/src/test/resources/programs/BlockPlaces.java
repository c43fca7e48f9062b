import static support.Script.later;
import static support.Script.say;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** A block stands wherever a lambda can, and sees the instances around it. */
public class BlockPlaces extends ArrayList<String> {
  private static final long serialVersionUID = 1;
  static final List<Routine<?>> ALL = new ArrayList<>();
  static final Routine<?> FIRST = Co.routine(() -> Co.await(later("first"))), SECOND = Co.routine(() -> Co.await(later("second")));
  static final Routine<?>[] ARRAY = {Co.routine(() -> Co.await(later("in an array")))};
  private String name;

  static {
    int local = 3;
    ALL.add(Co.routine(() -> Co.await(later("static " + local))));
  }

  {
    ALL.add(Co.routine(() -> Co.await(later("initialiser of " + this.name + modCount + super.size()))));
  }

  BlockPlaces() {
    this.name = "plain";
  }

  BlockPlaces(String name) {
    this.name = name;
    ALL.add(Co.routine(() -> Co.await(later("constructor " + name + this.name))));
  }

  private String secret() {
    return "secret of " + name;
  }

  static class Holder {
    Holder(Routine<?> routine) {
      ALL.add(routine);
    }
  }

  private class Inner extends Holder {
    int depth = 1;

    Inner(int given) {
      super(Co.routine(() -> Co.await(later(given + secret()))));
    }

    class Innermost {
      Routine<?> reach() {
        return Co.routine(() -> Co.await(later(name + depth++ + new Inner(9).depth)));
      }

      @Coroutine
      Routine<Object> fromACoroutine() {
        return Co.result(Co.await(Co.routine(() -> Co.await(later(secret() + depth)))));
      }
    }
  }

  interface Talks {
    Routine<String> CONSTANT = Co.routine(() -> Co.await(later("interface field")));

    default Routine<String> talk() {
      return Co.routine(() -> Co.await(later("default " + this)));
    }
  }

  record Point(int x, int y) implements Talks {
    Point {
      int sum = x + y;
      ALL.add(Co.routine(() -> Co.await(later("record " + sum))));
    }
  }

  private enum Spell {
    ICE(Co.routine(() -> Co.await(later("argument")))),
    FIRE(null) {
      private int heat = 900;

      @Override
      Routine<?> cast() {
        return Co.routine(() -> {
          Supplier<String> lambda = () -> name() + heat;
          Co.yield(Co.routine(() -> say(this.heat++ + Co.await(later(ordinal())))));
          return lambda.get() + describe(this) + super.toString();
        });
      }
    };

    final Routine<?> routine;

    Spell(Routine<?> routine) {
      this.routine = routine;
      ALL.add(Co.routine(() -> Co.await(later("enum " + this))));
    }

    Routine<?> cast() {
      return routine;
    }

    static String describe(Spell spell) {
      return spell.name().toLowerCase(Locale.ROOT);
    }
  }

  Object listener(String greeting) {
    return new AbstractList<String>() {
      final Routine<?> field = Co.routine(() -> Co.await(later(greeting + modCount + BlockPlaces.this.modCount + name)));

      {
        ALL.add(field);
        Runnable plain = () -> ALL.add(Co.routine(() -> Co.await(later(get(0) + super.isEmpty()))));
        plain.run();
      }

      @Override
      public String get(int index) {
        return greeting;
      }

      @Override
      public int size() {
        return 1;
      }
    };
  }

  @Coroutine
  public static Routine<Object> run() {
    new BlockPlaces();
    BlockPlaces owner = new BlockPlaces("named");
    owner.listener("hello");
    Inner.Innermost innermost = owner.new Inner(5).new Innermost();
    ALL.addAll(List.of(FIRST, SECOND, ARRAY[0], innermost.reach(), Talks.CONSTANT, new Point(1, 2).talk()));
    Routine<?> ice = Spell.ICE.cast();
    ALL.addAll(List.of(ice, Spell.FIRE.cast(), BlockPlacesAside.routine()));
    for (int i = 0; i < ALL.size(); i++) {
      say(Co.await(ALL.get(i)));
    }
    return innermost.fromACoroutine();
  }
}

class BlockPlacesAside {
  static Routine<String> routine() {
    return Co.routine(() -> Co.await(later("second class of the file")));
  }
}
