package dev.coyield.processor;

import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.output.ModulePrefix;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.write.SourceWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.BitSet;
import javax.annotation.processing.Filer;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * A class with coroutines, or a top-level class with blocks, and its generated source, which stays
 * open until the last round.
 *
 * @param module the name of its module, or empty. Elements do not last from round to round.
 */
record Owner(ClassRef name, String module, ClassRef generated, JavaFileObject output) {

  static Owner open(TypeElement type, ClassRef generated, Javac javac, Filer filer)
      throws IOException {
    ClassRef name = javac.nameOf(type);

    String module = moduleOf(type, javac);
    String prefix = ModulePrefix.of(module, filer);
    return new Owner(
        name, module, generated, filer.createSourceFile(prefix + generated.canonicalName(), type));
  }

  static String moduleOf(TypeElement type, Javac javac) {
    ModuleElement module = javac.elements().getModuleOf(type);
    return module == null ? "" : module.getQualifiedName().toString();
  }

  ClassKey key() {
    return new ClassKey(module, name.internalName());
  }

  ClassKey topLevelKey() {
    return new ClassKey(module, name.topLevel().internalName());
  }

  /** Looks up a class as this one's module sees it. */
  @Nullable TypeElement find(String canonicalName, Javac javac) {
    return javac
        .elements()
        .getTypeElement(javac.elements().getModuleElement(module), canonicalName);
  }

  /** What the user's compilation has to say about the generated file. */
  SourceWriter.Surroundings surroundings(Javac javac) throws IOException {
    // The Filer writes in the build's encoding, which has at least what the user's file uses.
    BitSet encodable = new BitSet();
    TypeElement type = find(name.canonicalName(), javac);
    TreePath path = type == null ? null : javac.trees().getPath(type);
    if (path != null) {
      path.getCompilationUnit()
          .getSourceFile()
          .getCharContent(true)
          .codePoints()
          .forEach(encodable::set);
    }
    return new SourceWriter.Surroundings(
        find("javax.annotation.processing.Generated", javac) != null,
        simpleName ->
            find(ClassRef.of(name.packageName(), simpleName).canonicalName(), javac) != null,
        encodable::get);
  }

  void write(String source) throws IOException {
    try (Writer out = output.openWriter()) {
      out.write(source);
    }
  }
}
