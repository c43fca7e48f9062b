package dev.coyield.processor.link;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import javax.annotation.processing.Filer;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** The class files that the user's javac has written, by their names in class files. */
public final class ClassFiles {
  private final Filer filer;
  private final String module;

  /** Opens the output of a module, or of the unnamed one if {@code module} is empty. */
  public ClassFiles(Filer filer, String module) {
    this.filer = filer;
    this.module = module.isEmpty() ? "" : module + "/";
  }

  byte[] read(String name) throws IOException {
    try (InputStream in = find(name).openInputStream()) {
      return in.readAllBytes();
    }
  }

  /** A second write through the Filer draws a lint warning, so a file on disk is replaced. */
  void write(String name, byte[] bytes) throws IOException {
    Path path = onDisk(name);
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

  /** Deletes a class file if it is on disk. */
  public void delete(String name) throws IOException {
    Path path = onDisk(name);
    if (path != null) {
      Files.delete(path);
    }
  }

  private @Nullable Path onDisk(String name) throws IOException {
    URI uri = find(name).toUri();
    return "file".equals(uri.getScheme()) && Files.isRegularFile(Path.of(uri))
        ? Path.of(uri)
        : null;
  }

  private FileObject find(String name) throws IOException {
    return filer.getResource(StandardLocation.CLASS_OUTPUT, packageOf(name), fileNameOf(name));
  }

  private String packageOf(String name) {
    return module + name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
  }

  private static String fileNameOf(String name) {
    return name.substring(name.lastIndexOf('/') + 1) + ".class";
  }
}
