package dev.coyield.examples.game;

import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Wait;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.util.List;
import java.util.function.Supplier;

/** A menu that slides in. Its sequences are blocks, each written where it belongs. */
final class Menu {
  private static final double SECONDS = 0.25;

  /** What a click does, while the game is still held. */
  record Button(String label, Supplier<Routine<Void>> action) {}

  final List<Button> buttons;

  /** How far the menu has slid in, and how dark the screen is, from 0 to 1. */
  double shown;

  double curtain;

  private final Scope scope;
  private final Scope stage;
  private final Signal<Button> chosen = new Signal<>();

  Menu(Session session, Scope scope, Scope stage) {
    this.scope = scope;
    this.stage = stage;
    buttons =
        List.of(
            new Button("Resume", this::slideOut),
            new Button(
                "Save",
                () ->
                    Co.routine(
                        () -> {
                          session.save();
                          Co.yield(Wait.seconds(2 * SECONDS));
                          Co.yield(slideOut());
                        })),
            new Button("Load", () -> behindTheCurtain(session::load)),
            new Button("New game", () -> behindTheCurtain(session::newGame)));
  }

  /** Opens the menu, or chooses its first button. While it moves, nobody hears a choice. */
  @SuppressWarnings("try")
  void toggle() {
    if (!scope.jobs().isEmpty()) {
      chosen.fire(buttons.get(0));
      return;
    }
    scope.launch(
        "menu",
        () -> {
          try (Scope.Hold held = stage.hold()) {
            Co.yield(Routine.tween(SECONDS, share -> shown = share));
            Button button = Co.await(chosen);
            Co.yield(button.action().get());
          }
        });
  }

  void click(Point2D point) {
    buttons.stream().filter(button -> boundsOf(button).contains(point)).forEach(chosen::fire);
  }

  Rectangle boundsOf(Button button) {
    int above = (int) ((1 - shown) * Scene.BOUNDS.height);
    return new Rectangle(300, 130 + 60 * buttons.indexOf(button) - above, 200, 44);
  }

  private Routine<Void> slideOut() {
    return Routine.tween(SECONDS, share -> shown = 1 - share);
  }

  private Routine<Void> behindTheCurtain(Runnable change) {
    return Co.routine(
        () -> {
          Co.yield(Routine.tween(SECONDS, share -> curtain = share));
          shown = 0;
          change.run();
          Co.yield(Routine.tween(SECONDS, share -> curtain = 1 - share));
        });
  }
}
