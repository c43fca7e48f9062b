package dev.coyield;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The packages depend one way, and a program loads only the parts that it uses. */
class LayersTest {
  /** Each may use only those before it. */
  private static final List<String> LAYERS =
      List.of(
          "spi/machine/",
          "engine/",
          "spi/generator/",
          "spi/save/",
          "snapshot/",
          "",
          "spi/",
          "test/");

  /** A class, as the constant pool of a class file has it. */
  private static final Pattern CLASS = Pattern.compile("dev/coyield/((?:[a-z]+/)*)([A-Z]\\w*)");

  private static Path locationOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  @Test
  void onlyTheGeneratorsInterfaceIsUsedFromBelow() throws IOException, URISyntaxException {
    Path classes = locationOf(Scheduler.class);
    Set<String> upwards = new TreeSet<>();
    try (Stream<Path> files = Files.walk(classes.resolve("dev"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Matcher user =
            CLASS.matcher(classes.relativize(file).toString().replace(File.separatorChar, '/'));
        if (!user.find()) {
          continue; // It is a package-info.
        }
        int layer = LAYERS.indexOf(user.group(1));
        assertTrue(layer >= 0, file + " is in no layer");
        Matcher used = CLASS.matcher(Files.readString(file, StandardCharsets.ISO_8859_1));
        while (used.find()) {
          if (LAYERS.indexOf(used.group(1)) > layer) {
            upwards.add(user.group(1) + " uses " + used.group(1) + used.group(2));
          }
        }
      }
    }
    assertEquals(Set.of("spi/generator/ uses Generator"), upwards);
  }

  /** A program that never saves. */
  public static final class Program implements Runnable {
    @Override
    public void run() {
      Scheduler scheduler = new Scheduler();
      Channel<String> channel = new Channel<>();
      Scope scope = scheduler.newScope();
      scope.start(Routine.timeout(2, Routine.all(channel.receive(), Wait.until(() -> true))));
      scope.hold().close();
      channel.offer("item");
      scheduler.update(1);
      scheduler.close();
    }
  }

  @Test
  void aProgramThatNeverSavesLoadsNoClassOfSaving() throws Exception {
    List<String> loaded = new ArrayList<>();
    URL[] path = {
      locationOf(Scheduler.class).toUri().toURL(), locationOf(Program.class).toUri().toURL()
    };
    try (URLClassLoader loader =
        new URLClassLoader(path, ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      loader
          .loadClass(Program.class.getName())
          .asSubclass(Runnable.class)
          .getConstructor()
          .newInstance()
          .run();
    }
    assertTrue(loaded.contains(Scheduler.class.getName()));
    assertEquals(
        List.of(),
        loaded.stream().filter(name -> name.matches("(?i).*(snapshot|save).*")).toList());
  }
}
