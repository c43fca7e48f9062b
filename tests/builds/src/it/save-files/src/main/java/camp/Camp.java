package camp;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Saveable
final class Camp {
  static final Signal<String> DAWN = new Signal<>();

  final Signal<String> horn = new Signal<>();
  int hour;

  @Coroutine
  Routine<Void> watch(Guard guard, Spot post, Mood mood) {
    Wait nap = Wait.seconds(0.5);
    Wait dusk = Wait.endOfFrame();
    Routine.Winner<String> first = Co.await(Routine.select(horn, Co.result("quiet")));
    List<Object> news =
        Co.await(
            Routine.<Object>all(
                Routine.timeout(9, horn),
                Routine.race(DAWN, relief()),
                Wait.frames(3),
                Wait.until(() -> hour > post.x())));
    Co.yield(nap);
    Co.yield(dusk);
    System.out.println(guard.name + " " + mood + " " + first.index() + first.value() + " " + news);
    return Co.done();
  }

  @Coroutine
  private static Routine<String> relief() {
    Co.yield(Wait.realSeconds(1e6));
    return Co.result("relief");
  }

  @Coroutine
  Routine<Void> cook(String... dishes) {
    Object plain = List.of(Set.of('c'), Map.of(2.5, Duration.ofSeconds(4)));
    Optional<Long> tip = Optional.of(1L);
    RuntimeException burn = new IllegalStateException("burnt");
    Map<String, Integer> served = new LinkedHashMap<>();
    int[][] shelves = new int[2][2];
    long[] coins = {1L << 40};
    char[] marks = {'x'};
    float[] heat = {0.5f};
    boolean[] lit = {true};
    Guard[] queue = {new Guard("Bob")};
    for (String dish : dishes) {
      served.put(dish, ++shelves[1][1]);
      Co.yield(Wait.every(0.5));
    }
    System.out.println("" + (coins[0] + 1) + marks[0] + heat[0] + lit[0] + shelves[1][1]);
    System.out.println(
        served + " " + plain + tip.get() + " " + burn.getMessage() + " " + queue[0].name);
    return Co.done();
  }
}
