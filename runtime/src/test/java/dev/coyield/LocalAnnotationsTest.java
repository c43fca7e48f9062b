package dev.coyield;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** ProGuard 7.8 crashes when it optimises away a local variable whose type has an annotation. */
final class LocalAnnotationsTest {
  @Test
  void noLocalVariableOfTheRuntimeIsAnnotated() throws Exception {
    Path classes = Path.of(Co.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (Stream<Path> files = Files.walk(classes)) {
      Stream<String> all = files.map(Path::toString).filter(name -> name.endsWith(".class"));
      String[] arguments = Stream.concat(Stream.of("-v", "-p"), all).toArray(String[]::new);
      StringWriter text = new StringWriter();
      PrintWriter out = new PrintWriter(text, true);
      assertEquals(0, ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments));
      assertEquals(
          List.of(),
          Stream.of(text.toString().split("(?m)^Classfile "))
              .filter(listing -> listing.contains("LOCAL_VARIABLE,"))
              .map(listing -> listing.lines().findFirst().orElseThrow())
              .toList());
    }
  }
}
