package dev.coyield.examples.game;

import dev.coyield.Scheduler;
import java.awt.GraphicsEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** Plays the scene in a window, or renders it to files. */
public final class Game {
  private static final int FRAMES_PER_SECOND = 60;
  private static final int FRAMES_PER_PICTURE = 30;
  private static final Path SAVE_FILE = Path.of("coyield-game.sav");

  private Game() {}

  /** Opens a window or, given {@code --render DIRECTORY}, writes pictures without one. */
  public static void main(String[] args) throws IOException {
    if (args.length == 2 && args[0].equals("--render")) {
      System.setProperty("java.awt.headless", "true");
      Path directory = Path.of(args[1]).toAbsolutePath();
      System.out.println("Wrote " + render(directory) + " pictures to " + directory);
    } else if (args.length == 0 && !GraphicsEnvironment.isHeadless()) {
      SwingUtilities.invokeLater(Game::openWindow);
    } else {
      System.err.println("Pass no arguments for a window. With no display: --render DIRECTORY");
      System.exit(2);
    }
  }

  /** Frames, input and painting all happen on Swing's event thread, so nothing needs a lock. */
  private static void openWindow() {
    Scheduler scheduler = new Scheduler();
    ScenePanel panel = new ScenePanel(new Session(scheduler, SAVE_FILE));
    JFrame window = new JFrame("coyield");
    window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
    window.setResizable(false);
    window.add(panel);
    window.pack();
    window.setVisible(true);
    new Timer(
            1000 / FRAMES_PER_SECOND,
            event -> {
              scheduler.update();
              panel.repaint();
            })
        .start();
  }

  /** Plays with a fixed delta and takes the bow. Returns the number of pictures. */
  static int render(Path directory) throws IOException {
    Files.createDirectories(directory);
    Scheduler scheduler = new Scheduler();
    Session session = new Session(scheduler, SAVE_FILE);
    int pictures = 0;
    while (!session.scene.isOver()) {
      session.answer(session.scene.firstAnswer);
      scheduler.update(1.0 / FRAMES_PER_SECOND);
      long frame = scheduler.frame();
      if (frame % FRAMES_PER_PICTURE == 0) {
        Path file = directory.resolve(String.format(Locale.ROOT, "frame-%04d.png", frame));
        ImageIO.write(Painter.image(session), "png", file.toFile());
        pictures++;
      }
    }
    return pictures;
  }
}
