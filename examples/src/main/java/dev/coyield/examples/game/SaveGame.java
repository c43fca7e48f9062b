package dev.coyield.examples.game;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.coyield.SaveIds;
import dev.coyield.Snapshot;
import java.awt.geom.Point2D;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a save file holds. The game's own objects are written with Java serialisation here, but JSON
 * would do as well: the scripts are one more field.
 *
 * @param scene the game's own objects
 * @param scripts where each of their routines stands
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written and read.
record SaveGame(Scene scene, byte[] scripts) implements Serializable {
  /** Players pass saves around, so a file may name only the classes that a real one holds. */
  private static final ObjectInputFilter FILTER =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=100;maxarray=1000000;maxbytes=10000000;dev.coyield.**;java.lang.*;"
              + "java.util.ArrayList;java.awt.Color;java.awt.geom.Point2D$Double;!*");

  /** Says how the scripts' bytes refer to the game's objects. Anything else is refused. */
  static SaveIds ids(Scene scene) {
    return new SaveIds()
        .put("scene", scene)
        .put("firstAnswer", scene.firstAnswer)
        .put("secondAnswer", scene.secondAnswer)
        .putAll(Actor.class, actor -> actor.name, scene::actor)
        .byValue(Sprite.class, Sprite::parts, Sprite::of)
        .byValue(Point2D.Double.class, point -> List.of(point.x, point.y), Sprite::point);
  }

  static SaveGame of(Scene scene) {
    return new SaveGame(scene, scene.level.snapshot().toBytes(ids(scene)));
  }

  /** Puts the saved level in place of the running one. If it throws, that goes on as it was. */
  Scene replace(Scene running) {
    Restarts restarts = new Restarts(scene);
    scene.findScopes(running.level.replaceWith(Snapshot.fromBytes(scripts, ids(scene)), restarts));
    restarts.run();
    return scene;
  }

  /** Writes beside the file first, so that a failure leaves the last save whole. */
  void write(Path file) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".tmp");
    try (var out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      out.writeObject(this);
    }
    Files.move(draft, file, ATOMIC_MOVE);
  }

  static SaveGame read(Path file) throws IOException {
    try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
      ObjectInputStream in = new ObjectInputStream(bytes);
      in.setObjectInputFilter(FILTER);
      if (in.readObject() instanceof SaveGame save && save.scene != null && save.scripts != null) {
        return save;
      }
      throw new InvalidObjectException("it is not a save of this game");
    } catch (ClassNotFoundException | RuntimeException damage) {
      // Java serialisation reports some kinds of damage with unchecked exceptions.
      throw new IOException("it is damaged", damage);
    }
  }
}
