package dev.coyield.processor.ecj;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The files of one run of the nested javac. It reads the classes that ecj has just compiled before
 * those on disk, and writes nothing to disk. All maps are by names in class files.
 */
final class MemoryFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
  /** javac looks for the classes of the module that it compiles in its output. */
  private static final Location OWN_FOLDERS = StandardLocation.locationFor("OWN_FOLDERS");

  private final Location ownClasses;
  private final Map<String, byte[]> own;
  private final Map<String, byte[]> others;
  private final Map<String, byte[]> compiled = new HashMap<>();
  private final Map<String, byte[]> linked = new HashMap<>();
  private final Map<String, byte[]> sources = new HashMap<>();

  /**
   * Opens the files.
   *
   * @param own ecj's classes of the module that is compiled
   * @param others ecj's classes of other modules
   */
  MemoryFiles(
      StandardJavaFileManager disk,
      Settings settings,
      Map<String, byte[]> own,
      Map<String, byte[]> others)
      throws IOException {
    super(disk);
    this.own = own;
    this.others = others;
    this.ownClasses =
        settings.module().isEmpty() ? StandardLocation.CLASS_PATH : StandardLocation.CLASS_OUTPUT;
    disk.setLocationFromPaths(OWN_FOLDERS, settings.outputs());
    disk.setLocationFromPaths(StandardLocation.CLASS_PATH, settings.libraries());
  }

  /** The classes that the processor has put back. */
  Map<String, byte[]> linked() {
    return linked;
  }

  @Nullable String source(String name) {
    byte[] text = sources.get(name);
    return text == null ? null : new String(text, UTF_8);
  }

  /** Returns the class of a generated source, or null for any other file. */
  static @Nullable String generatedClassOf(@Nullable JavaFileObject file) {
    return file instanceof InMemory generated ? generated.className : null;
  }

  @Override
  public boolean hasLocation(Location location) {
    return location == StandardLocation.CLASS_OUTPUT
        || location == StandardLocation.SOURCE_OUTPUT
        || super.hasLocation(location);
  }

  /** Of two files for one class, javac takes the first. It is shown no source to compile. */
  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    if (location != ownClasses && location != StandardLocation.CLASS_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    List<JavaFileObject> files = new ArrayList<>();
    if (kinds.contains(Kind.CLASS) && location == ownClasses) {
      list(own, OWN_FOLDERS, packageName, recurse, files);
    }
    if (kinds.contains(Kind.CLASS) && location == StandardLocation.CLASS_PATH) {
      list(others, location, packageName, recurse, files);
    }
    return files;
  }

  private void list(
      Map<String, byte[]> first,
      Location then,
      String packageName,
      boolean recurse,
      List<JavaFileObject> files)
      throws IOException {
    String prefix = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
    for (String name : first.keySet()) {
      if (name.startsWith(prefix) && (recurse || name.indexOf('/', prefix.length()) < 0)) {
        files.add(new InMemory(name, Kind.CLASS, first, first));
      }
    }
    super.list(then, packageName, EnumSet.of(Kind.CLASS), recurse).forEach(files::add);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof InMemory inMemory
        ? inMemory.className.replace('/', '.')
        : super.inferBinaryName(location == ownClasses ? OWN_FOLDERS : location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, Kind kind, @Nullable FileObject sibling) {
    Map<String, byte[]> store = kind == Kind.SOURCE ? sources : compiled;
    return new InMemory(className.replace('.', '/'), kind, store, store);
  }

  /** The processor reads each class as a resource, and writes it as one when it is linked. */
  @Override
  public FileObject getFileForOutput(
      Location location, String packageName, String fileName, @Nullable FileObject sibling) {
    String folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
    return new InMemory(
        folder + fileName.replaceFirst("\\.class$", ""), Kind.CLASS, compiled, linked);
  }

  @Override
  public boolean isSameFile(FileObject one, FileObject other) {
    return one.toUri().equals(other.toUri());
  }

  private static final class InMemory extends SimpleJavaFileObject {
    private final String className;
    private final Map<String, byte[]> readFrom;
    private final Map<String, byte[]> writtenTo;

    InMemory(
        String className, Kind kind, Map<String, byte[]> readFrom, Map<String, byte[]> writtenTo) {
      super(uriOf(className + kind.extension), kind);
      this.className = className;
      this.readFrom = readFrom;
      this.writtenTo = writtenTo;
    }

    private static URI uriOf(String path) {
      try {
        return new URI("memory", null, "/" + path, null);
      } catch (URISyntaxException e) {
        throw new IllegalArgumentException(e);
      }
    }

    private byte[] bytes() throws IOException {
      byte[] bytes = readFrom.get(className);
      if (bytes == null) {
        throw new NoSuchFileException(getName());
      }
      return bytes;
    }

    @Override
    public InputStream openInputStream() throws IOException {
      return new ByteArrayInputStream(bytes());
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      return new String(bytes(), UTF_8);
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          writtenTo.put(className, toByteArray());
        }
      };
    }

    @Override
    public Writer openWriter() {
      return new OutputStreamWriter(openOutputStream(), UTF_8);
    }
  }
}
