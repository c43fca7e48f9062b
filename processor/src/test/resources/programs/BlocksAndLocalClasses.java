import static support.Script.later;
import static support.Script.say;

import dev.coyield.*;
import java.util.*;
import java.util.function.*;

/** A block shares local classes with the code around it, and with the blocks inside it. */
public class BlocksAndLocalClasses<E> {
  private String owner = "the owner";

  <T> Routine<?> around(T item, E element, int tax, String currency) {
    class Purse {
      private int coins;

      Purse() {
        this(1, 2);
      }

      Purse(int... start) {
        coins = start.length;
      }

      String add(int worth) {
        return (coins += worth - tax) + currency + owner;
      }

      class Coin {
        int worth = tax + coins;
      }
    }
    class Box<U> {
      T held = item;
      E other = element;
      final U own;

      Box(U own) {
        this.own = own;
      }
    }
    class Crate extends Box<String> {
      static int made;

      Crate() {
        super("crate" + made++);
      }
    }
    interface Shape {
      int sides();
    }
    record Square(int size) implements Shape {
      public int sides() {
        return 4;
      }
    }
    enum Mood { GLAD, SAD }
    Purse shared = new Purse();
    var tally = new Object() {
      int finds;
      T last;
    };
    return Co.routine(() -> {
      Purse own = new Purse(Co.await(later(1)), 2, 3);
      Purse.Coin coin = own.new Coin();
      Box<Integer> box = new Box<>(5);
      Box<String> spelled = new Box<String>("spelled");
      Crate crate = new Crate();
      Supplier<Purse> maker = Purse::new;
      Purse richer = new Purse(4) {
        @Override
        String add(int worth) {
          return super.add(worth * 2) + item;
        }
      };
      Shape shape = () -> 3;
      Co.yield();
      tally.finds++;
      tally.last = box.held;
      Box<String> some = crate;
      say(own.add(10) + coin.worth + box.own + crate.own + crate.other + spelled.own.length() + Crate.made);
      say(maker.get().add(3) + richer.add(4) + shared.coins + tally.last + (some instanceof Crate));
      switch (Co.await(later(Mood.SAD))) {
        case GLAD -> say("glad");
        case SAD -> say(shape.sides() + new Square(2).sides());
      }
      return new Square(tally.finds);
    });
  }

  class Stall {
    Routine<?> sell() {
      class Ware {}
      return Co.routine(() -> Co.await(later(new Ware() != null)));
    }
  }

  static Routine<?> returned() {
    var made = Co.routine(() -> {
      int secret = Co.await(later(6));
      return new Object() {
        int twice = secret * 2;
      };
    });
    return Co.routine(() -> Co.await(made).twice);
  }

  @Coroutine
  Routine<Object> inside(String name) {
    int before = Co.await(later(2));
    class Counter {
      int count = before;

      String show() {
        return name + count++ + owner;
      }
    }
    class Alone {
      int value = before + 1;
    }
    Counter counter = new Counter();
    Alone alone = new Alone();
    say(Co.await(Co.routine(() -> {
      record Note(String text) {}
      Note note = new Note(counter.show());
      Co.yield();
      return note.text() + new Counter().show();
    })));
    say(Co.await(Co.routine(() -> {
      Co.yield();
      Supplier<String> both = new Supplier<>() {
        @Override
        public String get() {
          return new Counter().show() + name + before;
        }
      };
      return both.get();
    })));
    Function<String, Routine<?>> listener = new Function<>() {
      int clicks;

      @Override
      public Routine<?> apply(String actor) {
        return Co.routine(() -> {
          Co.yield(Co.routine(() -> say(++clicks + actor)));
          return actor + name + before + counter.show() + owner;
        });
      }
    };
    Co.yield();
    say(Co.await(listener.apply("actor")));
    return Co.result(alone.value + counter.show());
  }

  @Coroutine
  public static Routine<Object> run() {
    BlocksAndLocalClasses<Character> owner = new BlocksAndLocalClasses<>();
    say(Co.await(owner.around(7L, 'e', 2, " gold ")));
    say(Co.await(returned()));
    say(Co.await(owner.new Stall().sell()));
    return owner.inside("name");
  }
}
