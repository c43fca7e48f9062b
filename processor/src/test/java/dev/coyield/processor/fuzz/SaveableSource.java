package dev.coyield.processor.fuzz;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns a random program's coroutine into a saveable one, and adds an edited copy of it. Its
 * futures and iterators become saveable coroutines that leave the same trace.
 */
final class SaveableSource {
  /** What the edited copy has after the coroutine's name. */
  static final String EDITED = "Edited";

  private static final Pattern DECLARES_A_CLASS =
      Pattern.compile("\\b(class|record|enum|interface) |new \\w+(<\\w*>)?\\(.*\\) \\{");
  private static final Pattern COROUTINE =
      Pattern.compile(
          "(?s)@Coroutine\\n(.*?)\\((Probe t,[^\\n]*\\n)(.*?\\n)(?=[^\\n]* twin\\(Blocking)");

  private static final String ERRANDS =
      """

      @dev.coyield.Saveable
      final class ERRANDS {
        @dev.coyield.Coroutine
        static dev.coyield.Routine<Void> keep(Object[] box, Object value) {
          while (true) {
            box[0] = value;
            dev.coyield.Co.yield();
          }
        }

        static <T> dev.coyield.Routine<T> later(PROBE t, T value) {
          return poll(new ERRAND<>(t.future(value), null));
        }

        @dev.coyield.Coroutine
        private static <T> dev.coyield.Routine<T> poll(ERRAND<T> errand) {
          while (!errand.isDone()) dev.coyield.Co.yield();
          return dev.coyield.Co.result(errand.outcome());
        }

        static <T> java.util.Iterator<T> items(PROBE t, T first, T second) {
          return iterable(t, first, second).iterator();
        }

        @dev.coyield.Coroutine
        static <T> Iterable<T> iterable(PROBE t, T first, T second) {
          ERRAND<T> errand = new ERRAND<>(null, t.items(first, second));
          while (errand.hasMore()) dev.coyield.Co.yield(errand.take());
          return dev.coyield.Co.done();
        }
      }
      """;

  private SaveableSource() {}

  /**
   * A saveable coroutine declares no class, and holds no stream and no inaccessible class. A block
   * in a plain method is not saveable.
   */
  static boolean suits(Program program) {
    return !program.kind().returnType.contains("Stream")
        && !program.kind().isBlock()
        && !program.body().contains("Sources.held(")
        && !program.body().contains("Vault.seal(")
        && !DECLARES_A_CLASS.matcher(program.body()).find();
  }

  static String errandsOf(String className) {
    return className + "_Errands";
  }

  static Program of(Program program) {
    return program.rewritten(source -> rewrite(source, program));
  }

  static Edit editOf(Program program) {
    List<Edit> edits = List.of(Edit.values());
    return edits.get((int) (program.seed() % edits.size()));
  }

  private static String rewrite(String source, Program program) {
    String errands = errandsOf(program.className());
    Matcher method = COROUTINE.matcher(source);
    if (!method.find()) {
      throw new IllegalStateException("No coroutine in:\n" + source);
    }
    String body =
        method
            .group(3)
            .replaceAll("(?<![\\w.])t\\.(?:later|future)\\(", errands + ".later(t, ")
            .replaceAll("(?<![\\w.])t\\.(items|iterable)\\(", errands + ".$1(t, ");
    String head =
        "@SuppressWarnings(\"coyield\") @dev.coyield.Saveable @Coroutine\n" + method.group(1);
    String edited = editOf(program).apply(body, program.kind(), new Dice(program.seed()));
    return source.substring(0, method.start())
        + (head + "(" + method.group(2) + body)
        + (head + EDITED + "(" + method.group(2) + edited)
        + source.substring(method.end())
        + ERRANDS
            .replace("ERRANDS", errands)
            .replace("ERRAND", Errand.class.getName())
            .replace("PROBE", Probe.class.getName());
  }
}
