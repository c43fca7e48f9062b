package dev.coyield.processor.analyse;

import com.sun.source.util.TreePath;
import dev.coyield.processor.bytecode.ClassSet;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Tells which top-level classes are declared in the file of another. javac warns wherever a third
 * file names one, and on a field no annotation suppresses that.
 */
final class AuxiliaryClasses {
  private final Javac user;
  private final Filer filer;
  private final Map<TypeElement, Boolean> answers = new HashMap<>();

  AuxiliaryClasses(Javac user, Filer filer) {
    this.user = user;
    this.filer = filer;
  }

  boolean has(@Nullable TypeElement topLevel) {
    return topLevel != null
        && !topLevel.getModifiers().contains(Modifier.PUBLIC)
        && answers.computeIfAbsent(topLevel, this::isInAnotherFile);
  }

  private boolean isInAnotherFile(TypeElement type) {
    String name = type.getSimpleName().toString();
    TreePath declaration = user.trees().getPath(type);
    if (declaration != null) {
      JavaFileObject file = declaration.getCompilationUnit().getSourceFile();
      return !file.isNameCompatible(name, JavaFileObject.Kind.SOURCE);
    }
    for (StandardLocation place :
        List.of(StandardLocation.CLASS_PATH, StandardLocation.CLASS_OUTPUT)) {
      try (InputStream in =
          filer.getResource(place, user.packageOf(type), name + ".class").openInputStream()) {
        String file = ClassSet.sourceFileOf(in.readAllBytes());
        return file != null && !file.equals(name + ".java");
      } catch (IOException | IllegalStateException notHere) {
        // An incremental build keeps its earlier classes in one of the two places.
      }
    }
    return false;
  }
}
