package dev.coyield.processor.output;

import java.io.IOException;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.tools.StandardLocation;

/**
 * The {@code module/} that a {@link Filer} needs before a name when javac compiles several modules.
 * With one module it is left out, because Gradle and IntelliJ take it for part of the class's name.
 */
public final class ModulePrefix {
  private ModulePrefix() {}

  /** Returns the prefix for a module, whose name is empty if it has none. */
  public static String of(String module, Filer filer) throws IOException {
    if (module.isEmpty()) {
      return "";
    }
    try {
      filer.getResource(StandardLocation.CLASS_OUTPUT, module + "/", "Probe.class");
      return module + "/";
    } catch (FilerException onlyOneModule) {
      return "";
    }
  }
}
