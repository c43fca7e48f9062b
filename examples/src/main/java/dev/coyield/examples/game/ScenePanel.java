package dev.coyield.examples.game;

import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import javax.swing.JPanel;

/** Shows a scene, and passes keys and clicks on to it. */
@SuppressWarnings("serial")
final class ScenePanel extends JPanel {
  private final Scene scene;

  ScenePanel(Scene scene) {
    this.scene = scene;
    setPreferredSize(Scene.BOUNDS.getSize());
    setFocusable(true);
    addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            switch (event.getKeyCode()) {
              case KeyEvent.VK_SPACE -> scene.skipCutscene();
              case KeyEvent.VK_P -> scene.togglePause();
              case KeyEvent.VK_S -> scene.slowDown();
              default -> {}
            }
          }
        });
    addMouseListener(
        new MouseAdapter() {
          @Override
          public void mousePressed(MouseEvent event) {
            scene.walkTo(event.getPoint());
          }
        });
  }

  @Override
  protected void paintComponent(Graphics g) {
    Painter.paint(scene, (Graphics2D) g);
  }
}
