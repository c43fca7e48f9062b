package dev.coyield.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Lints;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.SourceMap;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/** Writes the source of one {@code Owner_Coroutines} class. */
public final class SourceWriter {
  /** The runtime level that this processor's output needs. */
  public static final int RUNTIME_LEVEL = 3;

  /** The version in the POM. A test keeps the two alike. */
  public static final String VERSION = "0.3.0";

  private static final String ABOUT_AT =
      """

      <p>In {@code resume}, {@code at} is 0 while the method's own code runs, and k while the machine
      finds its way back to suspension point k. It returns the point at which it suspends next.
      """;

  private static final String ABOUT_TRY =
      """

      <p>A coroutine that is stopped inside a {@code try}, or whose wait fails there, is resumed once
      more. {@code stoppedOrThrow} then makes it return or throw, so that its handlers run.
      """;

  /**
   * What the user's compilation has to say about the file.
   *
   * @param marksGenerated whether {@code @Generated} is visible there
   * @param packageHas whether the package has a class of this simple name
   * @param canEncode whether the source encoding is known to have this code point
   */
  public record Surroundings(
      boolean marksGenerated, Predicate<String> packageHas, IntPredicate canEncode) {}

  /**
   * A generated source.
   *
   * @param machineLines the index of each machine, by the line on which it starts
   * @param largestMachine roughly the most tokens in one machine
   * @param maps one for each machine, in the order of the machines
   */
  public record Source(
      String text,
      Set<ClassRef> namedClasses,
      NavigableMap<Integer, Integer> machineLines,
      int largestMachine,
      List<SourceMap> maps) {}

  private SourceWriter() {}

  public static Source write(
      MachineFile file, List<Machine> machines, Surroundings surroundings, Lints lints) {
    Spelling spelling = new Spelling(file.name().packageName(), file.shadowing());
    ClassName owner = Spelling.className(file.owner());
    boolean hasTry =
        machines.stream().flatMap(each -> each.points().stream()).anyMatch(Machine.Point::inTry);
    ClassName origins = Spelling.className(file.origins());
    TypeSpec.Builder type =
        shell(file.name(), surroundings)
            .addJavadoc(
                "The state machines of the coroutines in {@link $L}.\n", owner.canonicalName())
            .addJavadoc(hasTry ? ABOUT_AT + ABOUT_TRY : ABOUT_AT)
            .alwaysQualify(file.shadowing().toArray(String[]::new))
            .addStaticBlock(
                CodeBlock.of(
                    "$T.require($L, $S);\n",
                    spelling.spi("Compatibility"),
                    RUNTIME_LEVEL,
                    VERSION));
    TypeSpec.Builder table =
        TypeSpec.classBuilder(origins)
            .addJavadoc("Where each machine comes from, for stack traces and dumps.\n")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
    LineMarks marks = new LineMarks();
    Suppressions suppressions = new Suppressions(file, lints);
    for (Machine machine : machines) {
      MachineWriter writer = new MachineWriter(machine, file, spelling, marks);
      type.addMethod(writer.factory());
      if (!machine.method().machineIsLocal()) {
        type.addType(writer.machine());
      }
      table.addField(writer.origin());
      suppressions.addMachine(machine);
    }
    new CatalogueWriter(file, machines, spelling).addTo(type);
    new StandInWriter(file, spelling).addTo(type);
    type.addType(table.build()).addAnnotation(suppressions.annotation(spelling.named()));

    boolean hidesJavaLang =
        spelling.named().stream()
            .filter(name -> name.packageName().equals("java.lang"))
            .anyMatch(name -> surroundings.packageHas().test(name.names().get(0)));
    String marked =
        JavaFile.builder(file.name().packageName(), type.build())
            .skipJavaLangImports(!hidesJavaLang)
            .build()
            .toString();
    String text = marks.remove(marked);
    NavigableMap<Integer, Integer> machineLines = new TreeMap<>();
    List<SourceMap> maps = new ArrayList<>();
    for (LineMarks.Written written : marks.machines()) {
      machineLines.put(written.firstLine, maps.size());
      maps.add(SourceMaps.of(machines.get(maps.size()), written.lines));
    }
    return new Source(
        Spelling.escape(text, surroundings.canEncode()),
        spelling.named(),
        machineLines,
        marks.machines().stream().mapToInt(written -> written.tokens).max().orElse(0),
        maps);
  }

  /** The class without machines, for an owner that has errors. No such build succeeds. */
  public static String placeholder(ClassRef name, Surroundings surroundings) {
    TypeSpec type =
        shell(name, surroundings)
            .addJavadoc("Empty until the errors in the coroutines are fixed.\n")
            .build();
    return Spelling.escape(
        JavaFile.builder(name.packageName(), type).build().toString(), surroundings.canEncode());
  }

  private static TypeSpec.Builder shell(ClassRef name, Surroundings surroundings) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name.simpleName())
            .addModifiers(Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    if (surroundings.marksGenerated()) {
      type.addAnnotation(
          AnnotationSpec.builder(ClassName.get("javax.annotation.processing", "Generated"))
              .addMember("value", "$S", "dev.coyield.processor.CoroutineProcessor")
              .build());
    }
    return type;
  }
}
