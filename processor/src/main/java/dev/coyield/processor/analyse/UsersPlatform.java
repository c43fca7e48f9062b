package dev.coyield.processor.analyse;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/**
 * The platform's classes as the user's javac reads them. With {@code --system} they are another
 * JDK's than the one that is running, and a processor cannot see that option.
 */
record UsersPlatform(Filer filer) {
  /** A class file of the running JDK, which gives the contents of the user's when it is opened. */
  final class ClassFile extends ForwardingJavaFileObject<JavaFileObject> {
    private final String moduleAndPackage;

    ClassFile(JavaFileObject own, String module, String packageName) {
      super(own);
      this.moduleAndPackage = module + "/" + packageName;
    }

    JavaFileObject own() {
      return fileObject;
    }

    @Override
    public InputStream openInputStream() throws IOException {
      String path = toUri().getPath();
      String name = path.substring(path.lastIndexOf('/') + 1);
      try {
        return filer
            .getResource(StandardLocation.SYSTEM_MODULES, moduleAndPackage, name)
            .openInputStream();
      } catch (FileNotFoundException | FilerException newerThanTheUsers) {
        // None of the user's classes leads here, but javac loads some classes for itself.
        return super.openInputStream();
      }
    }
  }
}
