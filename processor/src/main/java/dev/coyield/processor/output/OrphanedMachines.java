package dev.coyield.processor.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.coyield.processor.naming.GeneratedNames;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Deletes what was generated for an owner that is gone, or has no coroutine any more. Version 4 of
 * Maven's compiler plugin leaves every processor's files behind, and they would go into the jar.
 */
public final class OrphanedMachines implements TaskListener {
  private final Filer filer;
  private final Map<Path, NavigableMap<String, Path>> classesByFolder = new HashMap<>();

  public OrphanedMachines(Filer filer) {
    this.filer = filer;
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() != TaskEvent.Kind.COMPILATION) {
      return;
    }
    try {
      Path classes = folderOf(StandardLocation.CLASS_OUTPUT);
      Path sources = folderOf(StandardLocation.SOURCE_OUTPUT);
      if (classes != null
          && sources != null
          && Files.isDirectory(classes.resolveSibling("maven-status"))) {
        try (Stream<Path> files = Files.walk(sources)) {
          for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
            deleteIfOrphaned(source, sources.relativize(source), classes);
          }
        }
      }
    } catch (IOException | UncheckedIOException e) {
      // Nothing refers to such files, so they do the program no harm.
    }
  }

  private @Nullable Path folderOf(StandardLocation location) throws IOException {
    URI probe = filer.getResource(location, "", "Probe").toUri();
    return "file".equals(probe.getScheme()) ? Path.of(probe).getParent() : null;
  }

  private void deleteIfOrphaned(Path source, Path relative, Path classes) throws IOException {
    String simpleName = source.getFileName().toString().replaceFirst("\\.java$", "");
    Set<String> origins = GeneratedNames.possibleOrigins(simpleName);
    Path folder = classes.resolve(relative).getParent();
    if (origins.isEmpty() || folder == null) {
      return;
    }
    List<Path> machines = classFiles(folder, simpleName);
    if (machines.isEmpty() || !contains(source, "dev.coyield.spi.")) {
      return;
    }
    for (String origin : origins) {
      for (Path owner : classFiles(folder, origin)) {
        if (contains(owner, simpleName)) {
          return;
        }
      }
    }
    for (Path machine : machines) {
      Files.delete(machine);
    }
    Files.delete(source);
  }

  /** The files of a top-level class and of the classes inside it. */
  private List<Path> classFiles(Path folder, String topLevel) throws IOException {
    NavigableMap<String, Path> all = classesByFolder.get(folder);
    if (all == null) {
      NavigableMap<String, Path> listed = new TreeMap<>();
      if (Files.isDirectory(folder)) {
        try (Stream<Path> files = Files.list(folder)) {
          files.forEach(file -> listed.put(file.getFileName().toString(), file));
        }
      }
      classesByFolder.put(folder, listed);
      all = listed;
    }
    List<Path> found = new ArrayList<>(all.subMap(topLevel + "$", topLevel + "%").values());
    found.addAll(all.subMap(topLevel + ".class", true, topLevel + ".class", true).values());
    return found;
  }

  private static boolean contains(Path file, String text) throws IOException {
    return Files.readString(file, ISO_8859_1).contains(asBytes(text));
  }

  /** The text as a class file holds it, one character for each byte. */
  private static String asBytes(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new DataOutputStream(bytes).writeUTF(text);
    return bytes.toString(ISO_8859_1).substring(Short.BYTES);
  }
}
