package dev.coyield.processor.fuzz;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Routine;
import dev.coyield.Wait;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A class with one random body in it twice: as a coroutine, and as its plain twin. */
record Program(long seed, String className, Kind kind, String body, boolean privateMembers) {
  static final String PACKAGE = "fuzzed";

  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern TWIN_ONLY = Pattern.compile("`[^`]*`");

  /** Imported one by one, which compiles faster than whole packages do. */
  private static final List<Class<?>> IMPORTS =
      List.of(
          Co.class,
          Coroutine.class,
          Generator.class,
          Routine.class,
          Wait.class,
          Blocking.class,
          Blocking.Stop.class,
          Probe.class,
          Subject.class,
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

  private static final String TEMPLATE =
      """
      public class Owner extends Subject {
      @Coroutine
      public %s coroutine(%s) throws Exception {
      %s}

      public Object twin(Blocking co, %s) throws Exception {
      %s}

      public Owner(Probe t) { super(t); }
      protected int overridden(int n) { return -n; }
      %s}
      """;

  /** The owner's members by name. It gets those that the body mentions. */
  private static final Map<String, String> MEMBERS =
      new TreeMap<>(
          Map.of(
              "FOREVER", "private static final boolean FOREVER = true;",
              "shared", "private static int shared;\n{ shared = 3; }",
              "twice", "private int twice(int n) { return 2 * t.see(n); }",
              "tally", "private static int tally(long n, int... m) { return (int) n - m[0]; }",
              "owner", "private Owner owner(int n) { t.see(n); return t.orNull(this); }",
              "Color", "private enum Color { RED, GREEN, BLUE }",
              "Inner",
                  """
                  private class Inner {
                  private final int n;
                  private Inner(int n) { this.n = t.see(n); }
                  private int read() { return n; }
                  }""",
              "Node",
                  """
                  private static class Node {
                  private int value;
                  private Node next;
                  private Node(int value) { this.value = value; }
                  private Node(int value, Node next) { this.value = value; this.next = next; }
                  private int add(int n) { return value += n; }
                  private int read() { return value; }
                  private Node last() { return next == null ? this : next; }
                  public String toString() { return "node"; }
                  }"""));

  static Program generate(long seed) {
    Dice dice = new Dice(seed);
    boolean routine = dice.percent(70);
    Kind kind = dice.pick(Stream.of(Kind.values()).filter(k -> k.isRoutine() == routine).toList());
    String body = new BodyGenerator(kind, dice).generate();
    return new Program(seed, "Seed" + seed, kind, body, dice.percent(50));
  }

  /** The same program with another body, under a name that no other in its batch has. */
  Program variant(int number, String newBody) {
    return new Program(seed, "Seed" + seed + "v" + number, kind, newBody, privateMembers);
  }

  String source() {
    String members = members(body);
    String source =
        TEMPLATE.formatted(
            kind.returnType,
            BodyGenerator.PARAMETERS,
            TWIN_ONLY.matcher(body).replaceAll(""),
            BodyGenerator.PARAMETERS,
            body.replace("`", "").replace("Co.", "co."),
            privateMembers ? members : members.replace("private ", ""));
    return "package %s;\n\n%s\n%s"
        .formatted(PACKAGE, imports(source), indent(source.replace("Owner", className)));
  }

  private static String imports(String source) {
    Set<String> mentioned = words(source);
    return IMPORTS.stream()
        .filter(type -> mentioned.contains(type.getSimpleName()))
        .map(type -> "import " + type.getCanonicalName() + ";\n")
        .collect(Collectors.joining());
  }

  private static String members(String body) {
    Set<String> mentioned = words(body);
    StringBuilder text = new StringBuilder();
    List<Type> fields = Stream.of(Type.values()).filter(t -> mentioned.contains(t.field)).toList();
    for (Type type : fields) {
      text.append(
          "private " + type.source + " " + type.field + " = " + type.literals.get(0) + ";\n");
    }
    text.append(
        fields.stream()
            .map(type -> type.field)
            .collect(
                Collectors.joining(
                    ", ", "public Object[] fields() { return new Object[] {", "}; }\n")));
    mentioned.addAll(words(text.toString()));
    MEMBERS.forEach((name, member) -> text.append(mentioned.contains(name) ? member + "\n" : ""));
    return text.toString();
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(HashSet::new));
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
