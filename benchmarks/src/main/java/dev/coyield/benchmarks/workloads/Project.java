package dev.coyield.benchmarks.workloads;

/**
 * The source of a made-up game, for timing the compiler. Each class calls the one before it.
 *
 * @param classes how many classes it has
 * @param oneIn every how many classes one has five coroutines, beside its ordinary members, or 0
 *     for none
 */
public record Project(int classes, int oneIn) {
  private static final String CLASS =
      """
      package game;

      $IMPORTS
      import java.util.*;

      public class Actor$N {
        private final List<String> log = new ArrayList<>();
        private final Map<String, Integer> items = new HashMap<>();
        private final Actor$P friend;
        private int health = 100;
        private double x;

        public Actor$N(Actor$P friend) {
          this.friend = friend;
        }

        public int health() {
          return health;
        }

        public void hit(int damage, String by) {
          health = Math.max(0, health - damage);
          log.add("hit by " + by + " for " + damage);
        }

        public boolean moveTowards(double target) {
          x += Math.signum(target - x) * Math.min(0.5, Math.abs(target - x));
          return x == target;
        }

        public int wealth() {
          int sum = 0;
          for (Map.Entry<String, Integer> item : items.entrySet()) {
            sum += item.getKey().length() * item.getValue();
          }
          return sum + friend.health();
        }

        public List<String> recent(String word) {
          return log.stream().filter(line -> line.contains(word)).limit(5).toList();
        }
      $COROUTINES}
      """;

  private static final String COROUTINES =
      """

        @Coroutine
        public Routine<Void> patrol(List<Double> route) {
          for (double point : route) {
            Co.yield(walkTo(point));
            Co.yield(Wait.seconds(1.5));
            health -= Co.await(fight(3));
          }
          return Co.done();
        }

        @Coroutine
        Routine<Void> walkTo(double target) {
          while (!moveTowards(target)) {
            Co.yield();
          }
          return Co.done();
        }

        @Coroutine
        private Routine<Integer> fight(int rounds) {
          int damage = 0;
          try {
            for (int round = 0; round < rounds; round++) {
              friend.hit(round, "actor $N");
              damage += friend.health() / 10;
              Co.yield(Wait.frames(10));
            }
          } finally {
            log.add("fought for " + damage);
          }
          return Co.result(damage);
        }

        @Coroutine
        public Routine<String> trade(Signal<String> offers) {
          String offer = Co.await(offers);
          if (items.containsKey(offer)) {
            Co.yield(Wait.until(() -> wealth() > offer.length()));
          } else {
            items.merge(offer, 1, Integer::sum);
          }
          return Co.result(offer);
        }

        @Coroutine
        public Iterator<String> story() {
          for (String line : log) {
            Co.yield(line.trim());
          }
          Co.yieldAll(recent("hit"));
          return Co.done();
        }
      """;

  /** How many classes have coroutines. */
  int owners() {
    return oneIn == 0 ? 0 : (classes + oneIn - 1) / oneIn;
  }

  String sourceOf(int number) {
    boolean hasCoroutines = oneIn != 0 && number % oneIn == 0;
    return CLASS
        .replace("$IMPORTS", hasCoroutines ? "import dev.coyield.*;" : "")
        .replace("$COROUTINES", hasCoroutines ? COROUTINES : "")
        .replace("$N", Integer.toString(number))
        .replace("$P", Integer.toString(Math.max(0, number - 1)));
  }
}
