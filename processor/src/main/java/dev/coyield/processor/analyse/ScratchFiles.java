package dev.coyield.processor.analyse;

import com.sun.jdi.Location;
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

  private final @Nullable UsersPlatform platform;
  private final Map<Location, String> systemModules = new HashMap<>();

  /** The platform is null under {@code --release}, which names one itself. */
  ScratchFiles(
      StandardJavaFileManager jdk,
      Collection<ScratchSource> stubs,
      @Nullable UsersPlatform platform)
      throws IOException {
    super(jdk);
    this.platform = platform;
    for (Set<Location> modules : jdk.listLocationsForModules(StandardLocation.SYSTEM_MODULES)) {
      for (Location module : modules) {
        systemModules.put(module, jdk.inferModuleName(module));
      }
    }
    jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
    for (ScratchSource stub : stubs) {
      byPackage.computeIfAbsent(stub.name().packageName(), key -> new ArrayList<>()).add(stub);
    }
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location == StandardLocation.CLASS_PATH) {
      return byPackage.getOrDefault(packageName, List.of());
    }
    Iterable<JavaFileObject> own = super.list(location, packageName, kinds, recurse);
    String module = systemModules.get(location);
    if (platform == null || module == null) {
      return own;
    }
    List<JavaFileObject> users = new ArrayList<>();
    own.forEach(file -> users.add(platform.new ClassFile(file, module, packageName)));
    return users;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof ScratchSource stub
        ? stub.name().binaryName()
        : super.inferBinaryName(
            location, file instanceof UsersPlatform.ClassFile users ? users.own() : file);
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
