package dev.coyield.examples.game;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Locale;

/** Draws a scene, in a window or into an image. */
final class Painter {
  private static final int WIDTH = Scene.BOUNDS.width;
  private static final int HEIGHT = Scene.BOUNDS.height;
  private static final Color BACKGROUND = new Color(0x151A26);
  private static final Color BULLET_TIME = new Color(0x10282E);
  private static final Color FAINT = new Color(0x39435C);
  private static final Color TEXT = new Color(0xC9D1E3);
  private static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 13);
  private static final Font LARGE = new Font(Font.SANS_SERIF, Font.BOLD, 22);
  private static final String HELP =
      "click: move    space: skip    S: bullet time    R: rewind    P: pause    F5: save"
          + "    F9: load    J: jobs    Esc: menu";

  private Painter() {}

  static BufferedImage image(Session session) {
    BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
    Graphics2D g = image.createGraphics();
    paint(session, g);
    g.dispose();
    return image;
  }

  static void paint(Session session, Graphics2D g) {
    Scene scene = session.scene;
    g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    g.setColor(scene.enemySide.timeScale() < 1 ? BULLET_TIME : BACKGROUND);
    g.fill(Scene.BOUNDS);
    for (Actor enemy : scene.enemies) {
      if (enemy instanceof Guard guard) {
        route(guard.route, g);
      }
    }
    scene.shots.forEach(shot -> disc(shot, shot.color, g));
    scene.sparks.forEach(spark -> disc(spark, spark.color, g));
    scene.enemies.forEach(enemy -> actor(enemy, g));
    if (scene.hero.isAlive()) {
      actor(scene.hero, g);
    }
    overlay(session, g);
    if (session.showsJobs) {
      JobsOverlay.paint(scene.level.inspect(), g);
    }
    menu(session.menu, g);
  }

  private static void menu(Menu menu, Graphics2D g) {
    g.setColor(new Color(0, 0, 0, (float) Math.max(0.6 * menu.shown, menu.curtain)));
    g.fill(Scene.BOUNDS);
    g.setFont(LARGE);
    for (Menu.Button button : menu.buttons) {
      Rectangle box = menu.boundsOf(button);
      g.setColor(FAINT);
      g.fill(box);
      g.setColor(TEXT);
      centred(button.label(), box.y + 30, g);
    }
  }

  private static void route(Point2D[] corners, Graphics2D g) {
    g.setColor(FAINT);
    g.setStroke(new BasicStroke(1.5f));
    for (int i = 0; i < corners.length; i++) {
      g.draw(new Line2D.Double(corners[i], corners[(i + 1) % corners.length]));
    }
  }

  private static void actor(Actor actor, Graphics2D g) {
    disc(actor, actor.flashing ? Color.WHITE : actor.color, g);
    double width = 2 * actor.radius;
    double left = actor.position.x - actor.radius;
    double top = actor.position.y - actor.radius - 10;
    g.setColor(FAINT);
    g.fill(new Rectangle2D.Double(left, top, width, 4));
    g.setColor(TEXT);
    g.fill(new Rectangle2D.Double(left, top, width * actor.health / actor.maxHealth, 4));
  }

  private static void disc(Sprite sprite, Color color, Graphics2D g) {
    double r = sprite.radius;
    g.setColor(color);
    g.fill(new Ellipse2D.Double(sprite.position.x - r, sprite.position.y - r, 2 * r, 2 * r));
  }

  private static void overlay(Session session, Graphics2D g) {
    Scene scene = session.scene;
    int bar = (int) (70 * scene.letterbox);
    g.setColor(Color.BLACK);
    g.fillRect(0, 0, WIDTH, bar);
    g.fillRect(0, HEIGHT - bar, WIDTH, bar);

    g.setColor(TEXT);
    g.setFont(SMALL);
    g.drawString(status(scene), 14, 22);
    g.drawString(session.notice, 14, 42);
    centred(HELP, HEIGHT - 12, g);
    g.setFont(LARGE);
    centred(session.isPaused() ? "Paused" : scene.caption, HEIGHT - 38, g);
  }

  private static String status(Scene scene) {
    return String.format(
        Locale.ROOT,
        "%.1f s     enemies' speed %.2f     %d jobs     boss: %s",
        scene.level.time(),
        scene.enemySide.timeScale(),
        scene.level.jobs().size(),
        scene.boss.isAlive() ? scene.boss.phase : "dead");
  }

  private static void centred(String text, int y, Graphics2D g) {
    g.drawString(text, (WIDTH - g.getFontMetrics().stringWidth(text)) / 2, y);
  }
}
