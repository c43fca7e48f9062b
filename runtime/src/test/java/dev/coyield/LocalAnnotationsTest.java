package dev.coyield;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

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
      List<String> all = files.map(Path::toString).filter(name -> name.endsWith(".class")).toList();
      assertFalse(all.isEmpty());
      assertEquals(
          List.of(), all.stream().filter(LocalAnnotationsTest::hasAnnotatedLocal).toList());
    }
  }

  private static boolean hasAnnotatedLocal(String classFile) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text, true);
    assertEquals(
        0, ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-v", "-p", classFile));
    return text.toString().contains("LOCAL_VARIABLE,");
  }
}
