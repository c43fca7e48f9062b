package dev.coyield.processor.ecj;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.SimpleJavaFileObject;

/** One of the user's files, and what javac has made of it. */
final class Source extends SimpleJavaFileObject {
  /** A source that was generated for it, with its linked classes. */
  record Generated(TopLevel topLevel, String text) {}

  final String text;
  final Set<String> topLevels;
  final boolean hasCoroutines;
  final List<Finding> findings = new ArrayList<>();

  /** Both are empty unless the file has coroutines and was linked. */
  final List<TopLevel> linked = new ArrayList<>();

  final List<Generated> generated = new ArrayList<>();

  Source(URI uri, String text, Set<String> topLevels, boolean hasCoroutines) {
    super(uri, Kind.SOURCE);
    this.text = text;
    this.topLevels = topLevels;
    this.hasCoroutines = hasCoroutines;
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  boolean usesLombok() {
    return text.contains("lombok.");
  }
}
