package dev.coyield.processor.analyse;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Shows the scratch compiler the JDK and the stubs, and throws its output away. */
final class ScratchFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private final Map<String, List<JavaFileObject>> byPackage = new HashMap<>();

  ScratchFiles(StandardJavaFileManager jdk, Collection<ScratchSource> stubs) throws IOException {
    super(jdk);
    jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
    for (ScratchSource stub : stubs) {
      byPackage.computeIfAbsent(stub.name().packageName(), key -> new ArrayList<>()).add(stub);
    }
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    return location == StandardLocation.CLASS_PATH
        ? byPackage.getOrDefault(packageName, List.of())
        : super.list(location, packageName, kinds, recurse);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ScratchSource stub
        ? stub.name().binaryName()
        : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, JavaFileObject.Kind kind, @Nullable FileObject sibling) {
    return new SimpleJavaFileObject(URI.create("discarded:/output"), kind) {
      @Override
      public OutputStream openOutputStream() {
        return OutputStream.nullOutputStream();
      }
    };
  }
}
