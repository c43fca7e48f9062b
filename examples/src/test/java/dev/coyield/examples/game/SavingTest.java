package dev.coyield.examples.game;

import static java.awt.event.KeyEvent.VK_1;
import static java.awt.event.KeyEvent.VK_2;
import static java.awt.event.KeyEvent.VK_F5;
import static java.awt.event.KeyEvent.VK_F9;
import static java.awt.event.KeyEvent.VK_P;
import static java.awt.event.KeyEvent.VK_R;
import static java.awt.event.KeyEvent.VK_S;
import static java.awt.event.KeyEvent.VK_SPACE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.Point;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavingTest {
  private Path file;
  private GameFixture game;

  @BeforeEach
  void start(@TempDir Path directory) {
    file = directory.resolve("test.sav");
    game = new GameFixture(file);
  }

  @Test
  void aSaveFromAnyPartOfTheGamePlaysOnAsTheOriginalDoes() {
    while (!game.scene().isOver()) {
      assertLoadedGamePlaysTheSame(45);
      game.press(VK_1);
    }
    assertEquals("Victory", load().scene().caption);
  }

  @Test
  void everyFrameCanBeSaved() {
    game.scheduler.checkSaves(game.scene().level, SaveGame.ids(game.scene()));
    game.runUntil(() -> game.scene().caption.equals(Cutscene.CHOICE));
    game.press(VK_1);
    game.runUntil(() -> game.scene().fighting);
    game.press(VK_S);
    game.click(new Point(300, 420));
    game.runUntil(game.scene()::isOver);
    assertEquals("Victory", game.scene().caption);
  }

  @Test
  void theChoiceIsStillOpenAfterALoad() {
    game.press(VK_SPACE, VK_F5, VK_1, VK_SPACE);
    assertEquals(Hero.Weapon.BOW, game.scene().hero.weapon);
    game.press(VK_F9);
    assertEquals(Cutscene.CHOICE, game.scene().caption);
    game.press(VK_2, VK_SPACE);
    assertEquals(Hero.Weapon.SLING, game.scene().hero.weapon);
    assertTrue(game.scene().fighting);
  }

  @Test
  void bulletTimeAndAHitStopEndAfterALoad() {
    game.skipToTheBattle();
    game.runUntil(game.scene().battle::isPaused);
    game.press(VK_S);
    assertLoadedGamePlaysTheSame(150);
    assertEquals(1, game.scene().enemySide.timeScale());
  }

  @Test
  void aPauseIsNotSavedAndOutlastsALoad() {
    game.run(1);
    game.press(VK_P, VK_F5, VK_F9);
    String saved = game.state();
    game.run(1);
    assertEquals(saved, game.state());
    game.press(VK_P);
    assertEquals(game.film(60), load().film(60));
  }

  @Test
  void aLoadLeavesNoJobOfTheOldScene() {
    game.skipToTheBattle();
    game.run(2);
    game.press(VK_F5);
    int jobs = game.scheduler.jobs().size();
    game.press(VK_F9, VK_F9);
    assertEquals(jobs, game.scheduler.jobs().size());
  }

  @Test
  void aMissingOrBadFileLeavesTheGameAsItIs() throws IOException {
    game.run(1);
    assertRefused("There is no save yet");

    game.press(VK_F5);
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
    assertRefused("Cannot load: ");

    byte[] scripts = SaveGame.of(game.scene()).scripts();
    scripts[scripts.length / 2] ^= 1;
    new SaveGame(game.scene(), scripts).write(file);
    assertRefused("Cannot load: ");

    writeObject("a string");
    assertRefused("Cannot load: it is not a save of this game");

    writeObject(new PriorityQueue<String>());
    assertRefused("Cannot load: filter status: REJECTED");
  }

  @Test
  void afterARewindTheSameFramesPlayAgain() {
    game.skipToTheBattle();
    game.run(0.5);
    while (!game.scene().isOver()) {
      List<String> first = game.film(Session.FRAMES_PER_REWIND);
      rewind();
      assertEquals(first, game.film(Session.FRAMES_PER_REWIND));
    }
  }

  @Test
  void aRewindBringsTheDeadBack() {
    game.skipToTheBattle();
    game.run(1);
    Boss boss = game.scene().boss;
    while (boss.isAlive()) {
      boss.hit();
    }
    game.run(2.5);
    rewind();
    assertEquals(boss.maxHealth, boss.health);
    assertFalse(boss.scope.isClosed());
    assertEquals(0.5, game.scene().level.time(), 1e-6);
    game.runUntil(() -> boss.phase.equals("rage"));
  }

  @Test
  void aRewindOpensTheChoiceAgain() {
    game.press(VK_SPACE);
    game.run(1);
    game.press(VK_1, VK_SPACE);
    game.run(1);
    rewind();
    assertEquals(Hero.Weapon.NONE, game.scene().hero.weapon);
    game.press(VK_2, VK_SPACE);
    assertEquals(Hero.Weapon.SLING, game.scene().hero.weapon);
  }

  /** Rewinds during a pause, so that no frame is played after it. */
  private void rewind() {
    game.press(VK_P, VK_R);
    game.run(1);
    game.press(VK_P);
  }

  private void assertLoadedGamePlaysTheSame(int frames) {
    game.press(VK_F5);
    GameFixture loaded = load();
    assertEquals(game.scene().level.time(), loaded.scene().level.time(), 1e-6);
    assertEquals(game.film(frames), loaded.film(frames));
    game.press(VK_F5);
  }

  private GameFixture load() {
    GameFixture other = new GameFixture(file);
    other.run(0.3);
    other.press(VK_F9);
    assertEquals("Loaded", other.session.notice);
    return other;
  }

  private void assertRefused(String start) {
    String before = game.state();
    game.press(VK_F9);
    assertTrue(game.session.notice.startsWith(start), game.session.notice);
    assertEquals(before, game.state());
  }

  private void writeObject(Object content) throws IOException {
    try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(content);
    }
  }
}
