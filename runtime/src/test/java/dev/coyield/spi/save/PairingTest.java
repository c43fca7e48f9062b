package dev.coyield.spi.save;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Checks the pairing against its rules, spelled out on lists, for random bodies and patches. */
final class PairingTest {
  /** A statement's first letter is its shape, and all of it is its text. */
  private static final List<String> STATEMENTS = List.of("y1", "y2", "y3", "p1", "p2", "p3", "g1");

  private record Placed(String text, int side) {}

  @Test
  void findsThePointsAtWhichNoSurvivorChangesSides() {
    Random random = new Random(1);
    int[] outcomes = new int[3];
    for (int round = 0; round < 20_000; round++) {
      List<String> old = new ArrayList<>();
      random
          .ints(1 + random.nextInt(9), 0, STATEMENTS.size())
          .forEach(i -> old.add(STATEMENTS.get(i)));
      List<String> today = patched(old, random);
      int point = random.nextInt(old.size());
      List<Integer> expected = matches(old, point, today);
      assertEquals(
          expected,
          Pairing.matches(bodyOf(old), point, bodyOf(today)),
          old + " at " + point + " in " + today);
      outcomes[expected.size()]++;
    }
    assertTrue(outcomes[0] > 500 && outcomes[1] > 500 && outcomes[2] > 500);
  }

  private static List<String> patched(List<String> old, Random random) {
    List<String> today = new ArrayList<>(old);
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      if (random.nextBoolean() && today.size() > 1) {
        today.remove(random.nextInt(today.size()));
      } else {
        today.add(
            random.nextInt(today.size() + 1), STATEMENTS.get(random.nextInt(STATEMENTS.size())));
      }
    }
    return today;
  }

  private static List<Integer> matches(List<String> old, int point, List<String> today) {
    List<Integer> alike = new ArrayList<>();
    for (int i = 0; i < today.size(); i++) {
      if (today.get(i).charAt(0) == old.get(point).charAt(0)
          && nothingMoves(placed(old, point), placed(today, i))) {
        alike.add(i);
      }
    }
    List<Integer> same = alike.stream().filter(i -> today.get(i).equals(old.get(point))).toList();
    return (same.isEmpty() ? alike : same).stream().limit(2).toList();
  }

  private static List<Placed> placed(List<String> body, int point) {
    List<Placed> placed = new ArrayList<>();
    body.forEach(text -> placed.add(new Placed(text, Integer.compare(placed.size(), point))));
    return placed;
  }

  private static boolean nothingMoves(List<Placed> old, List<Placed> today) {
    for (int round = 0; round < 2; round++) {
      old.removeIf(today::remove);
      if (old.stream().anyMatch(a -> today.stream().anyMatch(b -> a.text().equals(b.text())))) {
        return false;
      }
      old.replaceAll(each -> new Placed(each.text().substring(0, 1), each.side()));
      today.replaceAll(each -> new Placed(each.text().substring(0, 1), each.side()));
    }
    return true;
  }

  private static Pairing.Body bodyOf(List<String> statements) {
    Pairing.Body body = new Pairing.Body(statements.size(), STATEMENTS.size() + 3);
    for (int i = 0; i < statements.size(); i++) {
      body.texts[i] = STATEMENTS.indexOf(statements.get(i));
      body.shapes[i] = STATEMENTS.size() + "ypg".indexOf(statements.get(i).charAt(0));
      body.parents[i] = Pairing.NONE;
    }
    return body;
  }
}
