package dev.coyield.processor.ecj;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What ecj has made of one source file: its {@code CompilationResult}. */
record UnitResult(Internal result) {
  private static final String ECJ = "org.eclipse.jdt.internal.compiler.";

  /** The constants of ecj's {@code ProblemSeverities}. */
  private static final int WARNING = 0;

  private static final int ERROR = 1;

  /** An empty result, for a source that ecj has not compiled. */
  static UnitResult empty(Internal unit, Internal compiler) {
    Internal result = compiler.create(ECJ + "CompilationResult", unit.object(), 0, 1, 100);
    result.set("qualifiedReferences", new char[0][][]);
    result.set("simpleNameReferences", new char[0][]);
    result.set("rootReferences", new char[0][]);
    return new UnitResult(result);
  }

  Internal unit() {
    return result.get("compilationUnit");
  }

  String fileName() {
    return result.get("fileName").text();
  }

  String text() {
    return unit().call("getContents").text();
  }

  /** The name of its module, or empty. */
  String module() {
    return unit().call("getModuleName").text();
  }

  boolean hasErrors() {
    return result.call("hasErrors").isTrue();
  }

  /** The classes, by their names in class files. */
  Map<String, byte[]> classes() {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    for (Internal file : result.call("getClassFiles").elements()) {
      classes.put(file.call("fileName").text(), file.call("getBytes").as(byte[].class));
    }
    return classes;
  }

  Set<String> topLevels() {
    return result.call("getClassFiles").elements().stream()
        .filter(file -> !file.get("isNestedType").isTrue())
        .map(file -> file.call("fileName").text())
        .collect(toSet());
  }

  /** Whether a class names one of the classes whose names start so. */
  static boolean mentions(Collection<byte[]> classes, String name) {
    return classes.stream().anyMatch(bytes -> new String(bytes, ISO_8859_1).contains(name));
  }

  void removeClasses() {
    result.call("getClassFiles").elements().forEach(file -> file.set("isShared", false));
    result.set("compiledTypes", new LinkedHashMap<>());
  }

  /** Adds a top-level class after the classes inside it, which is the order of writing. */
  void add(TopLevel topLevel) {
    Internal outermost = classFile(topLevel.name(), topLevel.bytes());
    topLevel
        .nested()
        .forEach(
            (name, bytes) -> {
              Internal file = classFile(name, bytes);
              file.set("isNestedType", true);
              file.set("enclosingClassFile", outermost.object());
              result.call("record", name.toCharArray(), file.object());
            });
    result.call("record", topLevel.name().toCharArray(), outermost.object());
  }

  /** ecj takes a class's name from its constant pool, and its bytes from two buffers. */
  private Internal classFile(String name, byte[] bytes) {
    Internal file = result.create(ECJ + "ClassFile");
    file.set("header", new byte[bytes.length]);
    Internal pool = result.create(ECJ + "codegen.ConstantPool", file.object());
    pool.call("literalIndexForType", (Object) name.toCharArray());
    file.set("constantPool", pool.object());
    file.set("header", bytes);
    file.set("headerOffset", bytes.length);
    file.set("contents", new byte[0]);
    return file;
  }

  /** Has the IDE compile this file again when a class of its package changes or is deleted. */
  void dependOn(String simpleName) {
    Internal names = result.get("simpleNameReferences");
    if (names.value() != null) {
      result.set(
          "simpleNameReferences",
          Stream.concat(
                  Arrays.stream(names.as(char[][].class)),
                  Stream.<char[]>of(simpleName.toCharArray()))
              .toArray(char[][]::new));
    }
  }

  void removeProblems() {
    result
        .call("getProblems")
        .elements()
        .forEach(each -> result.call("removeProblem", each.object()));
    result.set("problems", null);
  }

  /** The language server hides any other class of problem while its file is open. */
  void report(Finding finding) {
    Internal problem =
        result.create(
            ECJ + "apt.dispatch.AptProblem",
            null,
            fileName().toCharArray(),
            finding.message(),
            0,
            new String[0],
            finding.isError() ? ERROR : WARNING,
            finding.start(),
            Math.max(finding.start(), finding.end() - 1),
            finding.line(),
            1);
    result.call("record", problem.object(), null);
  }
}
