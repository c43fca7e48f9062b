package dev.coyield.processor.ecj;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.TreeMap;

/** A top-level class with the classes inside it, by their names in class files. */
record TopLevel(String name, Map<String, byte[]> classes) {
  byte[] bytes() {
    return requireNonNull(classes.get(name));
  }

  Map<String, byte[]> nested() {
    Map<String, byte[]> nested = new TreeMap<>(classes);
    nested.remove(name);
    return nested;
  }
}
