package org.jetbrains.jps.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.List;
import java.util.function.BiConsumer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * A mock of IntelliJ's javac driver. It has only the names and the shape that the processor looks
 * for, and like the real one it takes each class's bytes when javac closes the file.
 */
public final class JavacMain {
  private JavacMain() {}

  /** Compiles, hands each class to {@code sink}, and returns what javac printed. */
  public static String compile(
      List<String> options,
      List<String> sources,
      Processor processor,
      boolean wrapsProcessors,
      BiConsumer<String, byte[]> sink)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StringWriter log = new StringWriter();
    try (StandardJavaFileManager disk = compiler.getStandardFileManager(null, null, UTF_8)) {
      Manager manager = new Manager(disk, file -> sink.accept(file.className, file.content));
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              log, manager, null, options, null, disk.getJavaFileObjectsFromStrings(sources));
      task.setProcessors(List.of(wrapsProcessors ? wrap(processor, manager) : processor));
      task.call();
    }
    return log.toString();
  }

  private static Processor wrap(Processor processor, Manager manager) {
    return proxy(
        Processor.class,
        (self, method, arguments) -> {
          if (method.getName().equals("init")) {
            Wrapper wrapper = new Wrapper((ProcessingEnvironment) arguments[0], manager);
            arguments[0] = proxy(ProcessingEnvironment.class, new Handler(wrapper));
          }
          return method.invoke(processor, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(JavacMain.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** The wrapper of javac's environment. */
  public static final class Wrapper {
    final ProcessingEnvironment environment;
    final JavaFileManager manager;

    Wrapper(ProcessingEnvironment environment, JavaFileManager manager) {
      this.environment = environment;
      this.manager = manager;
    }
  }

  static final class Handler implements InvocationHandler {
    final Wrapper wrapper;

    Handler(Wrapper wrapper) {
      this.wrapper = wrapper;
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws Exception {
      return method.invoke(wrapper.environment, arguments);
    }
  }

  interface Context {
    void consumeOutputFile(Output file);
  }

  private static final class Manager extends ForwardingJavaFileManager<JavaFileManager> {
    private final Context context;

    Manager(JavaFileManager disk, Context context) {
      super(disk);
      this.context = context;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String className, JavaFileObject.Kind kind, FileObject sibling)
        throws IOException {
      return kind == JavaFileObject.Kind.CLASS
          ? new Output(className, context)
          : super.getJavaFileForOutput(location, className, kind, sibling);
    }
  }

  /** A class in memory. */
  public static final class Output extends SimpleJavaFileObject {
    private final String className;
    private final Context context;
    private byte[] content;

    Output(String className, Context context) {
      super(URI.create("memory:/" + className), Kind.CLASS);
      this.className = className;
      this.context = context;
    }

    public void updateContent(byte[] content) {
      this.content = content;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(content);
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          updateContent(toByteArray());
          context.consumeOutputFile(Output.this);
        }
      };
    }
  }
}
