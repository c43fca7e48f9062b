package dev.coyield.examples.game;

import static java.awt.event.KeyEvent.VK_J;
import static java.awt.event.KeyEvent.VK_S;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class JobsOverlayTest {
  /** With {@code -Dpicture=FILE}, it also writes the picture for the manual. */
  @Test
  void aKeyShowsScopesChainsWaitsAndVariables() throws IOException {
    GameFixture game = new GameFixture(Path.of("unused.sav"));
    game.skipToTheBattle();
    game.runUntil(() -> game.scene().boss.phase.equals("rings"));
    game.run(0.8);
    game.press(VK_S);
    game.run(0.5);
    int plain = Painter.image(game.session).getRGB(790, 250);
    game.press(VK_J);
    BufferedImage picture = Painter.image(game.session);
    assertNotEquals(plain, picture.getRGB(790, 250));

    List<String> lines =
        JobsOverlay.linesOf(game.scene().level.inspect()).stream()
            .map(JobsOverlay.Line::text)
            .toList();
    for (String expected :
        List.of(
            "enemySide, speed 0\\.25",
            "job bulletTime waits for 1\\.5 s more of game time \\(0\\.5 s\\)",
            "Boss\\.rings:\\d+ \\{this=boss, twist=0\\.15}",
            "background job pace waits for the next frame of a tween .*")) {
      assertTrue(
          lines.stream().anyMatch(line -> line.matches(expected)), expected + " in " + lines);
    }
    if (System.getProperty("picture") != null) {
      ImageIO.write(picture, "png", new File(System.getProperty("picture")));
    }
  }
}
