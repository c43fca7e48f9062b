package dev.coyield.processor;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Lines;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.analyse.UserMethod;
import dev.coyield.processor.analyse.WrittenNames;
import dev.coyield.processor.check.SignatureCheck;
import dev.coyield.processor.output.ModulePrefix;
import dev.coyield.processor.tree.ClassRef;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.Filer;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * A class with coroutines, and its generated source, which stays open until the last round.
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

  /** The coroutines whose declarations are in order. The others are reported after analysis. */
  List<UserMethod> coroutines(Javac javac) {
    TypeElement type = find(name.canonicalName(), javac);
    TreePath path = type == null ? null : javac.trees().getPath(type);
    if (path == null) {
      return List.of();
    }
    Lines lines = new Lines(path.getCompilationUnit());
    List<UserMethod> found = new ArrayList<>();
    for (TreePath member : TreeWalk.children(path)) {
      if (member.getLeaf() instanceof MethodTree tree
          && !tree.getModifiers().getAnnotations().isEmpty()
          && javac.element(member) instanceof ExecutableElement method
          && SignatureCheck.isCoroutine(method)
          && SignatureCheck.objection(method, member, javac) == null) {
        long start =
            javac
                .trees()
                .getSourcePositions()
                .getStartPosition(member.getCompilationUnit(), tree.getBody());
        found.add(
            new UserMethod(method, member, new WrittenNames(member), lines, lines.numberAt(start)));
      }
    }
    return found;
  }

  void write(String source) throws IOException {
    try (Writer out = output.openWriter()) {
      out.write(source);
    }
  }
}
