package dev.coyield.processor.fuzz;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All of a program but its body: the classes around the coroutine, and their names.
 *
 * @param traits what is special about it
 * @param names other names for some of its classes and members, which generated code may want too
 */
record Setting(Layout layout, String packageName, Set<Trait> traits, Map<String, String> names) {
  enum Trait {
    PRIVATE_MEMBERS,
    /** The members are protected ones of a superclass in another package. */
    LIBRARY,
    PRIVATE_OWNER,
    PRIVATE_COROUTINE,
    /** Each of these three declares the type parameter {@code Cargo}, and hides the one before. */
    GENERIC_HOME,
    GENERIC_OWNER,
    GENERIC_METHOD,
    /** The owner has an overload of the coroutine, and one that differs from it by case. */
    SIBLINGS,
    /** Blocks stand in the initialisers and the constructor of the class with the members. */
    INITIALISERS
  }

  private static final Pattern TWIN_ONLY = Pattern.compile("`[^`]*`");
  private static final String CARGO = "<Cargo extends Number>";

  private static final String INITIALISERS =
      """
      private static final int EARLY = Probe.expect(1, Co.routine(() -> Co.await(Co.result(1))));
      static { int two = EARLY + 1; Probe.expect(2, Co.routine(() -> { Co.yield(); return two; })); }
      private int late = Probe.expect(3, Co.routine(() -> { Co.yield(); return EARLY + 2; }));
      { int x = late, y = 7; Probe.expect(4, Co.routine(() -> y - Co.await(Co.result(x)))); }
      Home(Probe t) { this(t, Probe.expect(5, Co.routine(() -> Co.await(Co.result(t == null ? 0 : 5))))); }
      private Home(Probe t, int x) { super(t); Probe.expect(2, Co.routine(() -> x - Co.await(Co.result(late)))); }
      """;

  private static final Map<String, List<String>> MEMBER_NAMES =
      new TreeMap<>(
          Map.of(
              "Node",
                  List.of("Origins", "Origin", "Ending", "OfInt", "Catalogue", "GeneratorMachine"),
              "Inner", List.of("NODE", "OwnerView", "Steps", "Compatibility"),
              "Color", List.of("OfLong", "Machine", "Generated"),
              "twice",
                  List.of(
                      "done", "emit", "keep", "restore", "awaited", "suspend", "resume", "release"),
              "total", List.of("point", "selfCopy", "awaitable", "choice", "Objects")));
  private static final Map<String, List<String>> OTHER_NAMES =
      new TreeMap<>(
          Map.of(
              "Owner", List.of("_Owner", "Owner_", "Coroutines", "ResumeMachine"),
              "coroutine", List.of("resume", "view", "routine", "origins", "clone"),
              "Local1", List.of("CoroutineMachine", "AssertionError"),
              "Local2", List.of("RoutineMachine", "Objects")));

  static Setting choose(Dice dice) {
    Layout layout = dice.pick(List.of(Layout.values()));
    // A layout with instance members has the most to go wrong.
    if (layout.hasStaticMembers() && dice.percent(40)) {
      layout =
          dice.pick(Stream.of(Layout.values()).filter(each -> !each.hasStaticMembers()).toList());
    }
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    for (Trait trait : Trait.values()) {
      int chance =
          trait == Trait.PRIVATE_MEMBERS
              ? 65
              : trait == Trait.SIBLINGS || trait == Trait.INITIALISERS ? 10 : 25;
      if (dice.percent(chance) && allows(layout, trait)) {
        traits.add(trait);
      }
    }
    Map<String, String> names = new TreeMap<>();
    BiConsumer<String, List<String>> perhapsRename =
        (name, others) -> names.put(name, dice.percent(25) ? dice.pick(others) : name);
    OTHER_NAMES.forEach(perhapsRename);
    if (!traits.contains(Trait.LIBRARY)) {
      MEMBER_NAMES.forEach(perhapsRename);
    }
    boolean hasPackage = layout.importsMembers() || dice.percent(85);
    return new Setting(layout, hasPackage ? dice.pick("fuzzed", "fuzzed.game") : "", traits, names);
  }

  private static boolean allows(Layout layout, Trait trait) {
    return switch (trait) {
      case PRIVATE_MEMBERS -> layout != Layout.SUBCLASS && !layout.importsMembers();
      case LIBRARY, GENERIC_HOME -> !layout.hasStaticMembers();
      case GENERIC_OWNER -> layout.template.contains("Owner<O>");
      default -> true;
    };
  }

  String coroutineName() {
    return names.get("coroutine");
  }

  /** The file's classes, with the body in them twice: as a coroutine, and as its plain twin. */
  String classes(String topName, Kind kind, String body) {
    String worded = body;
    for (Map.Entry<String, String> phrase : layout.wording()) {
      worded = worded.replace(phrase.getKey(), phrase.getValue());
    }
    String text =
        layout
            .template
            .replace("<H>", has(Trait.GENERIC_HOME) ? CARGO : "")
            .replace("<O>", has(Trait.GENERIC_OWNER) ? CARGO : "")
            .replace("<Integer>", has(Trait.GENERIC_HOME) ? "<Integer>" : "")
            .replace("Base", has(Trait.LIBRARY) ? "Library<HomeType>" : "Subject")
            .replaceAll("(HOME|OWNER|CREATE) ", "$1")
            .replace("ACCESS ", has(Trait.PRIVATE_OWNER) ? "private " : "")
            .replace("CREATE", create())
            .replace("HOME", home(body))
            .replace(
                "OWNER", owner(kind, seesCargo() ? worded : worded.replace("Cargo", "Integer")))
            .replace("HomeType", has(Trait.GENERIC_HOME) ? "Home<Cargo>" : "Home");
    if (layout.importsMembers()) {
      text = "import static " + packageName + ".Top.Home.*;\n" + text;
    }
    text = Members.rename(Members.rename(text, layout.aliases), names);
    return Members.rename(text, Map.of("Top", topName, "Top_Owner", topName + "_Owner"));
  }

  private boolean seesCargo() {
    return has(Trait.GENERIC_METHOD)
        || has(Trait.GENERIC_OWNER)
        || (has(Trait.GENERIC_HOME) && layout != Layout.SUBCLASS);
  }

  private String create() {
    return """
        public static Object[] create(Probe t) {
        Home home = new Home(t);
        return new Object[] {%s, home};
        }
        """
        .formatted(layout.instance);
  }

  private String home(String body) {
    String members = has(Trait.LIBRARY) ? "" : Members.of(body, layout.hasStaticMembers());
    return (has(Trait.INITIALISERS) ? INITIALISERS : "Home(Probe t) { super(t); }\n")
        + (has(Trait.PRIVATE_MEMBERS) ? members : members.replace("private ", ""));
  }

  private String owner(Kind kind, String body) {
    String instance = layout == Layout.STATIC_METHOD ? "static " : "";
    String open = layout.isInterface() ? "default " : "public ";
    String modifiers =
        (has(Trait.PRIVATE_COROUTINE) ? "private " : open)
            + instance
            + (has(Trait.GENERIC_METHOD) ? CARGO + " " : "");
    StringBuilder text = new StringBuilder();
    if (has(Trait.SIBLINGS)) {
      for (String name : List.of(coroutineName(), coroutineName().toUpperCase(Locale.ROOT))) {
        text.append(
            "@Coroutine %sIterator<Long> %s(long n) { Co.yield(n); return Co.done(); }\n"
                .formatted(modifiers, name));
      }
    }
    text.append(
        """
        %8$s
        %1$s%2$s coroutine(%3$s) throws Exception {
        %4$s}
        %1$sObject twin(Blocking co, %3$s) throws Exception {
        %5$s}
        %6$sint overridden(int n) { return -n; }
        private %7$sint own(int n) { return n + 1; }
        """
            .formatted(
                modifiers,
                kind.returnType,
                BodyGenerator.PARAMETERS,
                TWIN_ONLY.matcher(body).replaceAll(""),
                body.replace("`", "")
                    .replace("Co.", "co.")
                    .replace("Sources.pages(t, ", "co.pages("),
                open,
                instance,
                kind.isBlock() ? "// The body is a block." : "@Coroutine"));
    if (!layout.isRecord()) {
      text.append(layout.isInterface() ? "" : "private " + instance).append("int rank = 4;\n");
    }
    return text.toString();
  }

  private boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
