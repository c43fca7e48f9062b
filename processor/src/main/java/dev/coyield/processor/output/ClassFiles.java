package dev.coyield.processor.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Class files as the {@link Filer} shows them: on disk, or in the memory of javac's caller. */
public final class ClassFiles implements ClassOutput {
  private static final FileTime LONG_AGO = FileTime.fromMillis(0);

  private final Filer filer;
  private final String modulePrefix;

  /** The source, if javac puts its classes beside it. */
  private final @Nullable Path besideSource;

  /** The Filer is slow to find a file, and each is asked for three times. */
  private final Map<String, Path> paths = new HashMap<>();

  /** When an earlier build wrote the expected class, if one did. */
  private @Nullable FileTime earlier;

  private @Nullable FileTime backdated;

  /**
   * Opens the output for the classes of one source.
   *
   * @param module the name of their module, or empty
   */
  public ClassFiles(Filer filer, String module, URI source) throws IOException {
    this.filer = filer;
    this.modulePrefix = ModulePrefix.of(module, filer);
    // Without -d the Filer ignores packages.
    boolean hasNoOutputFolder = find("a/Probe").toUri().equals(find("b/Probe").toUri());
    this.besideSource = hasNoOutputFolder && isFile(source) ? Path.of(source) : null;
  }

  /**
   * javac announces a class even if an error keeps it from writing it, or its caller sends it
   * elsewhere. An earlier build's file is backdated, so that {@link #take} can tell it from a new
   * one however coarse the file system's clock is.
   */
  @Override
  public void expect(String name) throws IOException {
    Path path = pathOf(name);
    earlier = null;
    if (path != null && Files.isRegularFile(path)) {
      earlier = Files.getLastModifiedTime(path);
      backdated = Files.getLastModifiedTime(Files.setLastModifiedTime(path, LONG_AGO));
    }
  }

  @Override
  public byte[] take(String name) throws IOException {
    Path path = pathOf(name);
    if (path == null) {
      try (InputStream in = find(name).openInputStream()) {
        return in.readAllBytes();
      }
    }
    if (earlier != null && Files.getLastModifiedTime(path).equals(backdated)) {
      Files.setLastModifiedTime(path, earlier);
    } else if (Files.isRegularFile(path)) {
      byte[] bytes = Files.readAllBytes(path);
      Files.delete(path);
      return bytes;
    }
    throw new IOException("javac has not written " + path);
  }

  @Override
  public void withdraw(String name) throws IOException {
    Path path = pathOf(name);
    if (path != null) {
      Files.deleteIfExists(path);
    }
  }

  /** On disk a class appears whole or not at all, which the Filer cannot promise. */
  @Override
  public void put(String name, byte[] bytes) throws IOException {
    Path path = pathOf(name);
    if (path == null) {
      try (OutputStream out =
          filer
              .createResource(StandardLocation.CLASS_OUTPUT, packageOf(name), fileNameOf(name))
              .openOutputStream()) {
        out.write(bytes);
      }
      return;
    }
    Path temporary = path.resolveSibling(path.getFileName() + ".linking");
    Files.write(temporary, bytes);
    Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns null if the class does not go to a file. */
  private @Nullable Path pathOf(String name) throws IOException {
    Path path = paths.get(name);
    if (path == null) {
      URI uri = find(name).toUri();
      if (!isFile(uri)) {
        return null;
      }
      path = besideSource != null ? besideSource.resolveSibling(fileNameOf(name)) : Path.of(uri);
      paths.put(name, path);
    }
    return path;
  }

  private static boolean isFile(URI uri) {
    return "file".equals(uri.getScheme());
  }

  private FileObject find(String name) throws IOException {
    return filer.getResource(StandardLocation.CLASS_OUTPUT, packageOf(name), fileNameOf(name));
  }

  private String packageOf(String name) {
    return modulePrefix + name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
  }

  private static String fileNameOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1) + ".class";
  }
}
