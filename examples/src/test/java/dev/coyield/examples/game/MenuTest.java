package dev.coyield.examples.game;

import static java.awt.event.KeyEvent.VK_ESCAPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Rectangle;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MenuTest {
  private GameFixture game;
  private Menu menu;

  @BeforeEach
  void start(@TempDir Path directory) {
    game = new GameFixture(directory.resolve("test.sav"));
    menu = game.session.menu;
    game.skipToTheBattle();
    game.run(1);
  }

  /** Returns in the frame in which the menu lets the game go on. */
  private void choose(String label) {
    game.press(VK_ESCAPE);
    game.run(0.5);
    Menu.Button button =
        menu.buttons.stream().filter(each -> each.label().equals(label)).findFirst().orElseThrow();
    Rectangle box = menu.boundsOf(button);
    game.click(box.getLocation());
    game.runUntil(() -> !game.scene().level.isPaused());
    assertEquals(0, menu.shown + menu.curtain);
  }

  @Test
  void itHoldsTheGameUntilItHasSlidOut() {
    String before = game.state();
    game.press(VK_ESCAPE, VK_ESCAPE);
    game.run(2);
    assertEquals(1, menu.shown);
    game.press(VK_ESCAPE);
    game.run(0.2);
    assertEquals(before, game.state());
    game.run(0.2);
    assertEquals(0, menu.shown);
    assertNotEquals(before, game.state());
  }

  @Test
  void itsButtonsSaveBeginAgainAndLoad() {
    choose("Save");
    String saved = game.state();
    choose("New game");
    assertFalse(game.scene().fighting);
    game.run(1);
    assertTrue(game.scene().letterbox > 0);
    choose("Load");
    assertEquals(saved, game.state());
  }
}
