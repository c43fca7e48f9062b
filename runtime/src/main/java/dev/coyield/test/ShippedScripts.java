package dev.coyield.test;

import dev.coyield.spi.save.SaveProblem;
import dev.coyield.spi.save.Shipment;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Tells before a patch ships which saved games it would lose. Describe the scripts at each release,
 * commit the text, and check it against the code in a test.
 *
 * <pre>{@code
 * Files.writeString(shipped, ShippedScripts.describe(Quests.class, Smith.class));
 *
 * assertEquals(List.of(), ShippedScripts.misfits(Files.readString(shipped)));
 * }</pre>
 */
public final class ShippedScripts {
  private static final String GENERATED = "_Coroutines.class";

  private ShippedScripts() {}

  /**
   * Describes the {@code @Saveable} coroutines of these classes, and of those nested in them. The
   * text is sorted, and the same for the same source. It runs none of the classes' own code.
   */
  public static String describe(Class<?>... classes) {
    Set<Class<?>> generated = new LinkedHashSet<>();
    for (Class<?> type : classes) {
      Class<?> top = type;
      while (top.getEnclosingClass() != null) {
        top = top.getEnclosingClass();
      }
      // A generated class lies beside its file's class, whose name it has with doubled underscores.
      String name = top.getName();
      int dot = name.lastIndexOf('.') + 1;
      String stem = name.substring(0, dot) + name.substring(dot).replace("_", "__");
      generated.addAll(generatedIn(rootOf(type), stem + "_", type.getClassLoader()));
    }
    return Shipment.describe(
        generated,
        owner ->
            Arrays.stream(classes)
                .anyMatch(type -> (owner + "$").startsWith(type.getName() + "$")));
  }

  /**
   * Describes all {@code @Saveable} coroutines in a folder of class files, or in a jar. It need not
   * be on the class path, but the libraries that its coroutines use must be.
   *
   * @param classes the root of the packages, such as {@code target/classes}
   * @throws UncheckedIOException if it cannot be read
   * @throws IllegalArgumentException if it is not the root of its packages
   */
  public static String describe(Path classes) {
    try (URLClassLoader loader = new OwnClassesFirst(classes.toUri().toURL())) {
      return Shipment.describe(generatedIn(classes, "", loader), owner -> true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path rootOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    URL root = source == null ? null : source.getLocation();
    if (root == null || !root.getProtocol().equals("file")) {
      throw new IllegalArgumentException(
          type.getName() + " comes from no folder or jar of yours. Pass the Path of your classes.");
    }
    return Paths.get(URI.create(root.toString().replace(" ", "%20")));
  }

  private static List<Class<?>> generatedIn(Path classes, String prefix, ClassLoader loader) {
    try {
      List<Class<?>> generated = new ArrayList<>();
      for (String file : filesIn(classes)) {
        String name = file.replace('/', '.');
        if (name.startsWith(prefix) && name.endsWith(GENERATED) && !file.startsWith("META-INF/")) {
          generated.add(Class.forName(name.substring(0, name.lastIndexOf('.')), false, loader));
        }
      }
      return generated;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw new IllegalArgumentException(
          "A class in "
              + classes
              + " cannot be loaded ("
              + e
              + "). Pass the root of the packages, and put the libraries on the class path.",
          e);
    }
  }

  private static List<String> filesIn(Path classes) throws IOException {
    List<String> names = new ArrayList<>();
    if (Files.isDirectory(classes)) {
      Path root = classes.toRealPath();
      try (Stream<Path> files = Files.walk(root)) {
        files.forEach(
            file -> names.add(root.relativize(file).toString().replace(File.separatorChar, '/')));
      }
    } else {
      try (ZipFile jar = new ZipFile(classes.toFile())) {
        jar.stream().forEach(entry -> names.add(entry.getName()));
      }
    }
    return names;
  }

  /**
   * Returns a message for each described point at which a job would not fit today's code. Each
   * names the method, the old line, the reason and the remedy. {@code restore} follows the same
   * rules, but also sees the values: it cannot be foreseen that an id is missing, for example.
   *
   * @param shipped what {@code describe} gave, for one release or for several, joined end to end.
   *     Blank lines and line endings do not matter.
   * @throws IllegalArgumentException if the text is something else, or has been edited
   */
  public static List<String> misfits(String shipped) {
    try {
      return Collections.unmodifiableList(Shipment.misfits(shipped));
    } catch (SaveProblem problem) {
      if (problem.getCause() != null) {
        throw new IllegalStateException(problem.getMessage(), problem.getCause());
      }
      throw new IllegalArgumentException(
          "This is not a text from ShippedScripts.describe, or it has been edited. Take it from"
              + " version control again.",
          problem);
    }
  }

  /** Today's classes of the same names may be on the class path. Only the runtime is shared. */
  private static final class OwnClassesFirst extends URLClassLoader {
    private static final String RUNTIME = "dev\\.coyield\\.((spi|engine|snapshot)\\..*|\\p{Lu}.*)";

    OwnClassesFirst(URL classes) {
      super(new URL[] {classes}, Thread.currentThread().getContextClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (name.matches(RUNTIME)) {
        return Class.forName(name, false, ShippedScripts.class.getClassLoader());
      }
      boolean isOwn =
          findLoadedClass(name) == null && findResource(name.replace('.', '/') + ".class") != null;
      return isOwn ? findClass(name) : super.loadClass(name, resolve);
    }
  }
}
