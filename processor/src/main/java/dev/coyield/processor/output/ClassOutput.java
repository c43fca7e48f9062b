package dev.coyield.processor.output;

import java.io.IOException;

/** Where the user's javac puts the classes of one source, by their names in class files. */
public interface ClassOutput {
  /** Called before javac writes a class that is to be taken. */
  void expect(String name) throws IOException;

  /**
   * Returns the class that javac has just written, and keeps it from the build tool until it is put
   * back.
   *
   * @throws IOException if javac did not write it here. What an earlier build left is then intact.
   */
  byte[] take(String name) throws IOException;

  /** Removes what an earlier build left of a class, so that its source looks out of date. */
  void withdraw(String name) throws IOException;

  void put(String name, byte[] bytes) throws IOException;
}
