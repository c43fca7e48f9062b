package dev.coyield.examples.game;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.coyield.Snapshot;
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

/**
 * What a save file holds. Both parts go into one graph, so the loaded jobs refer to the loaded
 * actors, and the loaded actors to the scopes of those jobs.
 *
 * @param scene the game's own objects
 * @param scripts where each of their routines stands
 */
record SaveGame(Scene scene, Snapshot scripts) implements Serializable {
  /** Players pass saves around, so a file may name only the classes that a real one holds. */
  private static final ObjectInputFilter FILTER =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=100;maxarray=100000;maxbytes=10000000;dev.coyield.**;java.lang.*;"
              + "java.util.ArrayList;java.awt.Color;java.awt.geom.Point2D$Double;!*");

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
