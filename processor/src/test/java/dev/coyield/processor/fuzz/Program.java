package dev.coyield.processor.fuzz;

import dev.coyield.AsyncGenerator;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A file with one random body in it twice: as a coroutine, and as its plain twin. */
record Program(
    long seed,
    String className,
    Kind kind,
    String body,
    Setting setting,
    UnaryOperator<String> rewrite) {
  Program(long seed, String className, Kind kind, String body, Setting setting) {
    this(seed, className, kind, body, setting, UnaryOperator.identity());
  }

  /** How many consecutive seeds share a run of javac. */
  static final int BATCH = 100;

  /** The class of generators that is compiled with each batch. */
  static final String SOURCES = "sources.Sources";

  /** Imported one by one, which compiles faster than whole packages do. */
  private static final List<Class<?>> IMPORTS =
      List.of(
          AsyncGenerator.class,
          Co.class,
          Coroutine.class,
          Generator.class,
          Routine.class,
          Wait.class,
          Blocking.class,
          Blocking.Stop.class,
          Probe.class,
          Subject.class,
          Subject.Traits.class,
          Library.class,
          Vault.class,
          Props.Red.class,
          Props.Blue.class,
          Props.Checked.class,
          Props.Fatal.class,
          Props.Pair.class,
          Props.Counter.class,
          Props.Resource.class,
          Arrays.class,
          Iterator.class,
          List.class,
          PrimitiveIterator.class,
          IntSupplier.class,
          Stream.class,
          IntStream.class,
          LongStream.class,
          DoubleStream.class);

  static Program generate(long seed) {
    Dice dice = new Dice(seed);
    Kind kind =
        dice.<Kind>choice()
            .or(
                45,
                () -> dice.pick(List.of(Kind.VOID_ROUTINE, Kind.INT_ROUTINE, Kind.STRING_ROUTINE)))
            .or(15, () -> dice.pick(List.of(Kind.BLOCK, Kind.VALUE_BLOCK)))
            .or(15, () -> Kind.ASYNC_GENERATOR)
            .or(
                25,
                () -> dice.pick(Stream.of(Kind.values()).filter(each -> !each.waits()).toList()))
            .take();
    String body = new BodyGenerator(kind, dice).generate();
    return new Program(seed, "Seed" + seed, kind, body, Setting.choose(dice));
  }

  /** The same program with another body, under a name that no other in its batch has. */
  Program variant(int number, String newBody) {
    return new Program(seed, "Seed" + seed + "v" + number, kind, newBody, setting);
  }

  /** The same program, whose finished source goes through a function. */
  Program rewritten(UnaryOperator<String> function) {
    return new Program(seed, className, kind, body, setting, function);
  }

  /**
   * Whether to compile with {@code -g}, which the move makes use of. It is the same for a batch.
   */
  boolean hasVariableNames() {
    return (seed - 1) / BATCH % 4 != 1;
  }

  String binaryName() {
    return (setting.packageName().isEmpty() ? "" : setting.packageName() + ".") + className;
  }

  String source() {
    String classes = setting.classes(className, kind, body);
    String header =
        setting.packageName().isEmpty() ? "" : "package " + setting.packageName() + ";\n\n";
    return rewrite.apply(header + imports(classes) + "\n" + indent(classes));
  }

  private static String imports(String source) {
    Set<String> mentioned = Members.words(source);
    return Stream.concat(IMPORTS.stream().map(Class::getCanonicalName), Stream.of(SOURCES))
        .filter(name -> mentioned.contains(name.substring(name.lastIndexOf('.') + 1)))
        .map(name -> "import " + name + ";\n")
        .collect(Collectors.joining());
  }

  private static String indent(String source) {
    StringBuilder text = new StringBuilder();
    int level = 0;
    for (String line : source.lines().toList()) {
      level -= line.startsWith("}") ? 1 : 0;
      text.append("  ".repeat(Math.max(0, level))).append(line).append('\n');
      level += line.endsWith("{") ? 1 : 0;
    }
    return text.toString();
  }
}
