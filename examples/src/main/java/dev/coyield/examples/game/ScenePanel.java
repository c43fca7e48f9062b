package dev.coyield.examples.game;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import javax.swing.JPanel;

/** Shows a session's scene, and passes keys and clicks on to it. */
@SuppressWarnings("serial")
final class ScenePanel extends JPanel {
  private final Session session;

  ScenePanel(Session session) {
    this.session = session;
    setPreferredSize(Scene.BOUNDS.getSize());
    setFocusable(true);
    addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            switch (event.getKeyCode()) {
              case KeyEvent.VK_SPACE -> session.skipCutscene();
              case KeyEvent.VK_1 -> session.answer(session.scene.firstAnswer);
              case KeyEvent.VK_2 -> session.answer(session.scene.secondAnswer);
              case KeyEvent.VK_P -> session.togglePause();
              case KeyEvent.VK_S -> session.slowEnemies();
              case KeyEvent.VK_R -> session.rewind();
              case KeyEvent.VK_J -> session.showsJobs = !session.showsJobs;
              case KeyEvent.VK_ESCAPE -> session.menu.toggle();
              case KeyEvent.VK_F5 -> session.save();
              case KeyEvent.VK_F9 -> session.load();
              default -> {}
            }
          }
        });
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            session.walkTo(event.getPoint());
            session.menu.click(event.getPoint());
          }
        });
  }

  @Override
  protected void paintComponent(Graphics g) {
    Painter.paint(session, (Graphics2D) g);
  }
}
