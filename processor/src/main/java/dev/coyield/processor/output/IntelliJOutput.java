package dev.coyield.processor.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Links classes on their way from javac to IntelliJ's own builder.
 *
 * <p>That builder keeps each class in memory, and writes it again once it has added {@code NotNull}
 * checks or a form's code. A patch on disk would then be lost without a word. So this class steps
 * in between the builder's file manager and the context that takes its finished files.
 */
public final class IntelliJOutput {
  private static final String DRIVER = "org.jetbrains.jps.javac.JavacMain";
  private static final String CONSUME = "consumeOutputFile";

  private final JavaFileManager files;
  private final Object context;
  private final Map<String, JavaFileObject> taken = new HashMap<>();
  private final Method consume;
  private boolean holdsNextClass;
  private @Nullable JavaFileObject held;

  private IntelliJOutput(JavaFileManager files, Object context, Method consume) {
    this.files = files;
    this.context = context;
    this.consume = consume;
  }

  /** Whether IntelliJ's own builder has started the javac on this thread. */
  public static boolean isBuilding() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(DRIVER)));
  }

  /**
   * Steps in, or returns null if the builder is not made as expected.
   *
   * @param wrapped the builder's proxy, whose handler knows a wrapper that knows the file manager
   */
  public static @Nullable IntelliJOutput install(ProcessingEnvironment wrapped) {
    if (!Proxy.isProxyClass(wrapped.getClass())) {
      return null;
    }
    try {
      for (Object wrapper : contentsOf(Proxy.getInvocationHandler(wrapped))) {
        for (Object part : contentsOf(wrapper)) {
          if (part instanceof JavaFileManager files) {
            return installIn(files);
          }
        }
      }
      return null;
    } catch (IllegalAccessException refused) {
      return null;
    }
  }

  private static List<Object> contentsOf(Object holder) throws IllegalAccessException {
    List<Object> contents = new ArrayList<>();
    for (Field field : fieldsOf(holder)) {
      Object value = field.get(holder);
      if (value != null) {
        contents.add(value);
      }
    }
    return contents;
  }

  /** Only the builder's own objects are opened, never javac's. */
  private static List<Field> fieldsOf(Object holder) {
    return holder.getClass().getName().startsWith("org.jetbrains.jps.")
        ? Stream.of(holder.getClass().getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
            .toList()
        : List.of();
  }

  private static @Nullable IntelliJOutput installIn(JavaFileManager files)
      throws IllegalAccessException {
    for (Field field : fieldsOf(files)) {
      Class<?> type = field.getType();
      for (Method method : type.getMethods()) {
        if (type.isInterface() && method.getName().equals(CONSUME)) {
          IntelliJOutput output = new IntelliJOutput(files, field.get(files), method);
          field.set(
              files,
              Proxy.newProxyInstance(
                  type.getClassLoader(),
                  new Class<?>[] {type},
                  (proxy, called, arguments) -> output.intercept(called, arguments)));
          return output;
        }
      }
    }
    return null;
  }

  private @Nullable Object intercept(Method method, Object[] arguments) throws Throwable {
    if (holdsNextClass
        && method.equals(consume)
        && arguments[0] instanceof JavaFileObject file
        && file.getKind() == JavaFileObject.Kind.CLASS) {
      holdsNextClass = false;
      held = file;
      return null;
    }
    try {
      method.setAccessible(true);
      return method.invoke(context, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  /** Returns the output for the classes of one source. */
  public ClassOutput outputOf(JavaFileObject source) {
    return new ClassOutput() {
      @Override
      public void expect(String name) {
        holdsNextClass = true;
        held = null;
      }

      @Override
      public byte[] take(String name) throws IOException {
        holdsNextClass = false;
        if (held == null) {
          throw new IOException("javac has not written " + name);
        }
        taken.put(name, held);
        try (InputStream in = held.openInputStream()) {
          return in.readAllBytes();
        }
      }

      /** The builder keeps a source out of date until a compilation of it has ended well. */
      @Override
      public void withdraw(String name) {}

      @Override
      public void put(String name, byte[] bytes) throws IOException {
        JavaFileObject file = taken.remove(name);
        if (file != null) {
          handOver(file, bytes);
          return;
        }
        try (OutputStream out =
            files
                .getJavaFileForOutput(
                    StandardLocation.CLASS_OUTPUT,
                    name.replace('/', '.'),
                    JavaFileObject.Kind.CLASS,
                    source)
                .openOutputStream()) {
          out.write(bytes);
        }
      }
    };
  }

  private void handOver(JavaFileObject file, byte[] bytes) throws IOException {
    try {
      file.getClass().getMethod("updateContent", byte[].class).invoke(file, (Object) bytes);
      consume.setAccessible(true);
      consume.invoke(context, file);
    } catch (ReflectiveOperationException e) {
      throw new IOException("IntelliJ's builder did not take " + file.getName(), e);
    }
  }
}
