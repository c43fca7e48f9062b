package dev.coyield.processor.link;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** The class files that the user's javac has written, by their names in class files. */
public final class ClassFiles implements ClassOutput {
  private final Filer filer;
  private final String module;
  private final URI source;

  /**
   * Opens the output for the classes of one source.
   *
   * @param module the name of their module, or empty
   */
  public ClassFiles(Filer filer, String module, URI source) {
    this.filer = filer;
    this.source = source;
    this.module = module.isEmpty() ? "" : module + "/";
  }

  /** After an error javac writes nothing, and an old file must not be linked and look new. */
  @Override
  public void prepare(String name) throws IOException {
    delete(name);
  }

  @Override
  public byte[] read(String name) throws IOException {
    Path path = onDisk(name);
    try (InputStream in =
        path != null ? Files.newInputStream(path) : find(name).openInputStream()) {
      return in.readAllBytes();
    }
  }

  /** A second write through the Filer draws a lint warning, so a file on disk is replaced. */
  @Override
  public void write(String name, byte[] bytes) throws IOException {
    Path path = onDisk(name);
    if (path == null) {
      try (OutputStream out =
          filer
              .createResource(
                  StandardLocation.CLASS_OUTPUT, moduleAndPackageOf(name), fileNameOf(name))
              .openOutputStream()) {
        out.write(bytes);
      }
      return;
    }
    Path temporary = path.resolveSibling(path.getFileName() + ".linking");
    Files.write(temporary, bytes);
    Files.move(temporary, path, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Deletes a class file if it is on disk. */
  @Override
  public void delete(String name) throws IOException {
    Path path = onDisk(name);
    if (path != null) {
      Files.delete(path);
    }
  }

  @Override
  public boolean needsOriginalBodies() {
    return false;
  }

  private @Nullable Path onDisk(String name) throws IOException {
    URI uri = find(name).toUri();
    if (!"file".equals(uri.getScheme())) {
      return null;
    }
    Path path =
        "file".equals(source.getScheme()) && hasNoOutputFolder()
            ? Path.of(source).resolveSibling(fileNameOf(name))
            : Path.of(uri);
    return Files.isRegularFile(path) ? path : null;
  }

  /** Without {@code -d}, javac puts a class beside its source, and the Filer ignores packages. */
  private boolean hasNoOutputFolder() throws IOException {
    return find("a/Probe").toUri().equals(find("b/Probe").toUri());
  }

  private FileObject find(String name) throws IOException {
    return filer.getResource(
        StandardLocation.CLASS_OUTPUT, moduleAndPackageOf(name), fileNameOf(name));
  }

  /** The Filer needs the module when javac compiles several, and refuses it when only one. */
  private String moduleAndPackageOf(String name) throws IOException {
    if (!module.isEmpty()) {
      try {
        filer.getResource(StandardLocation.CLASS_OUTPUT, module, "Probe.class");
      } catch (FilerException onlyOneModule) {
        return packageOf(name);
      }
    }
    return module + packageOf(name);
  }

  private static String packageOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
  }

  private static String fileNameOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1) + ".class";
  }
}
