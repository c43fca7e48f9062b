package dev.coyield.processor.link;

import java.io.IOException;

/** Where the user's javac puts classes, by their names in class files. */
public interface ClassOutput {
  /** Called before javac writes a class that is to be linked. */
  void prepare(String name) throws IOException;

  /** Returns the class that javac has just written. */
  byte[] read(String name) throws IOException;

  void write(String name, byte[] bytes) throws IOException;

  void delete(String name) throws IOException;

  /** Whether the build tool reads a class's code to know when it must be compiled again. */
  boolean needsOriginalBodies();
}
