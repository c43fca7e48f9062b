package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.coyield.Co;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Every class that linking leaves of the test programs has to stand up to all of reflection. */
final class WellFormedClassesTest {
  private static final int CLASS_CONSTANT = 7;

  @ParameterizedTest
  @ValueSource(strings = {"-g:none", "-g", "-g:none -parameters", "-g -parameters"})
  void everyLinkedClassIsWellFormed(String options, @TempDir Path work) throws Exception {
    List<Path> together = new ArrayList<>(Build.sourcesIn(Build.resource("debugged")));
    together.addAll(Build.sourcesIn(Build.resource("support")));
    Path programs = Build.resource("programs");
    for (Path source : Build.sourcesIn(programs)) {
      if (programs.equals(source.getParent())) {
        together.add(source);
      }
    }
    inspect(work.resolve("together"), together, options);
    for (String folder : List.of("barred", "hidden", "inheritance", "namesakes")) {
      List<Path> sources = new ArrayList<>(Build.sourcesIn(programs.resolve(folder)));
      sources.addAll(Build.sourcesIn(Build.resource("support")));
      inspect(work.resolve(folder), sources, options);
    }
  }

  private static void inspect(Path output, List<Path> sources, String options) throws Exception {
    Build build = Build.withProcessor(output, sources, options.split(" "));
    assertThat(build.problems().stream().filter(each -> each.contains("error:"))).isEmpty();
    try (URLClassLoader loader = build.load(Co.class.getClassLoader());
        Stream<Path> files = Files.walk(output)) {
      List<Path> classes = files.filter(file -> file.toString().endsWith(".class")).toList();
      assertThat(classes).isNotEmpty();
      for (Path file : classes) {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        try {
          reflect(load(reader.getClassName(), loader));
          assertNestedClassesAreListed(reader, loader);
        } catch (RuntimeException | LinkageError e) {
          throw new AssertionError(reader.getClassName(), e);
        }
      }
    }
  }

  private static Class<?> load(String name, ClassLoader loader) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, loader);
  }

  /** Each of these parses an attribute, and throws or gives a null type if that is malformed. */
  private static void reflect(Class<?> type) {
    assertThat(type.getNestHost().getNestMembers()).asList().contains(type);
    List<Object> seen = new ArrayList<>();
    Collections.addAll(
        seen,
        type.toGenericString(),
        type.getSimpleName(),
        type.getCanonicalName(),
        type.getGenericSuperclass(),
        type.getGenericInterfaces(),
        type.getAnnotatedSuperclass(),
        type.getAnnotatedInterfaces(),
        type.getAnnotations(),
        type.getDeclaredClasses(),
        type.getEnclosingClass(),
        type.getEnclosingMethod(),
        type.getEnclosingConstructor(),
        type.getPermittedSubclasses(),
        type.getRecordComponents());
    for (java.lang.reflect.Field field : type.getDeclaredFields()) {
      Collections.addAll(
          seen, field.toGenericString(), field.getAnnotatedType(), field.getAnnotations());
    }
    List<java.lang.reflect.Executable> executables =
        new ArrayList<>(List.of(type.getDeclaredMethods()));
    executables.addAll(List.of(type.getDeclaredConstructors()));
    for (java.lang.reflect.Executable each : executables) {
      assertThat(each.toGenericString()).doesNotContain("Exception:");
      assertThat(each.getParameters()).hasLength(each.getParameterCount());
      Collections.addAll(
          seen,
          each.getAnnotations(),
          each.getParameterAnnotations(),
          each.getAnnotatedParameterTypes(),
          each.getAnnotatedReturnType(),
          each.getAnnotatedExceptionTypes(),
          each.getGenericParameterTypes());
    }
    // The name of a switch's table is only a name, and needs no class.
    String all = Arrays.deepToString(seen.toArray()).replaceAll("\\$SwitchMap\\S+", "");
    assertThat(all).doesNotContain("_Coroutines$View");
  }

  private static void assertNestedClassesAreListed(ClassReader reader, ClassLoader loader)
      throws ClassNotFoundException {
    ClassNode node = new ClassNode();
    reader.accept(node, ClassReader.SKIP_CODE);
    List<String> listed = node.innerClasses.stream().map(entry -> entry.name).toList();
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int offset = reader.getItem(item);
      if (offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT) {
        String name = reader.readUTF8(offset, buffer);
        if (load(name, loader).getEnclosingClass() != null) {
          assertWithMessage(node.name).that(listed).contains(name);
        }
      }
    }
  }
}
