package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class WalkerTest {
  @Test
  void aBodyUsesGeneratedClasses() {
    assertEquals(
        "[Point{x=9, y=9}, Point{x=0, y=0}, Point{x=1, y=5}]", Walker.tour().toList().toString());
  }
}
