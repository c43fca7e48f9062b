package dev.coyield.builds;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** A day's edits to one project, which is never cleaned. Each test goes on from the one before. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class Rebuilds {
  Game game;

  abstract Run build() throws Exception;

  /** The folder of class files, from the project's root. */
  abstract String classes();

  /** The folder of generated sources. */
  abstract String generated();

  /** Called after an edit to a class that {@code Guard}'s coroutines use. */
  void afterEditingWhatGuardUses() throws IOException {}

  boolean deletesOldOutput() {
    return true;
  }

  @BeforeAll
  void copy(@TempDir Path folder) throws IOException {
    game = Game.copyTo(folder.resolve("my game"));
  }

  String assertBuildsAndPlays(String result) throws Exception {
    String log = build().assertSuccess();
    assertWithMessage(log).that(game.play(classes()).output().strip()).isEqualTo(result);
    return log;
  }

  void assertBuildsAnd(LanguageServer.Expectation expectation) throws Exception {
    build().assertSuccess();
    expectation.check();
  }

  void assertFailsWith(String text) throws Exception {
    assertThat(build().assertFailure()).contains(text);
  }

  void assertADeletedOwnerLeavesNothing(String result) throws Exception {
    game.addEcho();
    assertBuildsAndPlays(result);
    assertThat(game.filesIn(classes(), "Echo_")).isNotEmpty();
    Files.delete(game.source("Echo"));
    assertBuildsAndPlays(result);
    assertThat(game.filesIn(classes(), "Echo")).isEmpty();
    assertThat(game.filesIn(generated(), "Echo")).isEmpty();
  }

  @Test
  @Order(10)
  void firstBuild() throws Exception {
    assertBuildsAndPlays(Game.FIRST_RESULT);
  }

  @Test
  @Order(20)
  void editABody() throws Exception {
    game.edit("Guard", "hp -=", "hp +=");
    assertBuildsAndPlays("hp=13 loot=1 long la");
  }

  @Test
  @Order(30)
  void editAConstant() throws Exception {
    game.edit("Rules", "DAMAGE = 3", "DAMAGE = 5");
    afterEditingWhatGuardUses();
    assertBuildsAndPlays("hp=15 loot=1 long la");
  }

  @Test
  @Order(40)
  void editATypeThatABodyUses() throws Exception {
    game.edit("Chest", "long", "int");
    afterEditingWhatGuardUses();
    assertBuildsAndPlays("hp=15 loot=1 int la");
  }

  @Test
  @Order(50)
  void editATypeThatOnlyTheMachineNames() throws Exception {
    game.edit("Loot", "class Loot {}", "class Loot { int worth; }");
    assertBuildsAndPlays("hp=15 loot=1 int la");
  }

  @Test
  @Order(60)
  void renameACoroutine() throws Exception {
    game.edit("Guard", "patrol", "march");
    game.edit("Main", "patrol", "march");
    assertBuildsAndPlays("hp=15 loot=1 int la");
  }

  @Test
  @Order(70)
  void mendAnErrorInABody() throws Exception {
    game.edit("Guard", "hp +=", "mana *=");
    assertFailsWith("mana");
    game.edit("Guard", "mana *=", "hp *=");
    assertBuildsAndPlays("hp=50 loot=1 int la");
  }

  /** javac may write the edited owner, and stop before it comes to the machines. */
  @Test
  @Order(80)
  void mendAnErrorElsewhere() throws Exception {
    game.edit("Bard", "Co.yield(song)", "Co.yield(song + song)");
    game.edit("Weather", "\"rain\"", "snow");
    assertFailsWith("snow");
    game.edit("Weather", "snow", "\"snow\"");
    assertBuildsAndPlays("hp=50 loot=1 int lala");
  }

  @Test
  @Order(90)
  void deleteTheLastCoroutineOfAClass() throws Exception {
    Files.writeString(
        game.source("Bard"),
        """
        package game;

        class Bard {
          java.util.Iterator<String> sing() {
            return java.util.List.of("hum").iterator();
          }
        }
        """);
    assertBuildsAndPlays("hp=50 loot=1 int hum");
  }

  @Test
  @Order(91)
  void addAFileWithOnlyABlock() throws Exception {
    game.addBell();
    assertBuildsAnd(() -> assertThat(game.ring(classes())).isEqualTo("ding dong"));
    assertThat(game.filesIn(generated(), "Bell_")).isNotEmpty();
  }

  @Test
  @Order(92)
  void exchangeTheCapturesOfABlock() throws Exception {
    game.edit("Bell", "first + \" \" + second", "second + \" \" + first");
    assertBuildsAnd(() -> assertThat(game.ring(classes())).isEqualTo("dong ding"));
  }

  @Test
  @Order(93)
  void deleteTheLastBlockOfAFile() throws Exception {
    game.edit(
        "Bell",
        "scheduler.launch(() -> { Co.yield();",
        "scheduler.execute(() -> { System.out.print(1);");
    assertBuildsAnd(
        () -> {
          assertThat(game.ring(classes())).isEqualTo("1dong ding");
          if (deletesOldOutput()) {
            assertThat(game.filesIn(generated(), "Bell_")).isEmpty();
            assertThat(game.filesIn(classes(), "Bell_")).isEmpty();
          }
        });
  }

  @Test
  @Order(100)
  void renameAClassWithCoroutines() throws Exception {
    game.edit("Guard", "Guard", "Knight");
    game.edit("Main", "Guard", "Knight");
    Files.move(game.source("Guard"), game.source("Knight"));
    assertBuildsAndPlays("hp=50 loot=1 int hum");
  }

  @Test
  @Order(101)
  void nothingIsLeftOfDeletedCoroutines() throws Exception {
    assertThat(game.filesIn(generated(), "Knight_")).isNotEmpty();
    assertThat(game.filesIn(generated(), "Guard_", "Bard_")).isEmpty();
    assertThat(game.filesIn(classes(), "Guard_", "Bard_")).isEmpty();
  }
}
