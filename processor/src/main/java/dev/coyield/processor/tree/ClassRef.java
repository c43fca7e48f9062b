package dev.coyield.processor.tree;

import java.util.List;
import java.util.stream.Stream;

/**
 * The name of a top-level or member class: its package, and its simple names from the outside in.
 */
public record ClassRef(String packageName, List<String> names) {
  public static ClassRef of(String packageName, String name) {
    return new ClassRef(packageName, List.of(name));
  }

  public ClassRef nested(String name) {
    return new ClassRef(packageName, Stream.concat(names.stream(), Stream.of(name)).toList());
  }

  public ClassRef enclosing() {
    return new ClassRef(packageName, names.subList(0, names.size() - 1));
  }

  public ClassRef topLevel() {
    return of(packageName, names.get(0));
  }

  public String simpleName() {
    return names.get(names.size() - 1);
  }

  public String canonicalName() {
    return prefix() + String.join(".", names);
  }

  public String binaryName() {
    return prefix() + String.join("$", names);
  }

  /** The name in a class file, such as {@code java/util/Map$Entry}. */
  public String internalName() {
    return binaryName().replace('.', '/');
  }

  private String prefix() {
    return packageName.isEmpty() ? "" : packageName + ".";
  }
}
