package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Target;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts the statements of one block under as few guards as will do. A new section starts wherever a
 * resume can come in, and whatever only running code reaches joins the section before it.
 *
 * <pre>{@code
 * a; yield #1;                →  if (at == 0) { a; return suspend(1); }
 * b;                             if (at == 1) { at = 0; b; }
 * while (c) { ... #2 ... }       if (at <= 2) { while (...) { ... } d; return suspend(3); }
 * d; yield #3;                   at = 0; e;
 * e;
 * }</pre>
 *
 * <p>A block with many sections becomes a {@code switch (at)}.
 */
final class GuardedBlock {
  private static final int MIN_SECTIONS_FOR_SWITCH = 4;
  private static final int MAX_TRANSIENT_GROUPS = 2;
  private static final int LABELS_PER_LINE = 16;

  /** Who gets into a section. */
  private enum Entry {
    /** Only running code. */
    RUNNING,
    /** Only the resume at one point. */
    LANDING,
    /** Running code, and the resumes at the points inside its first statement. */
    COMPOUND,
    /** Everyone. */
    UNGUARDED
  }

  /**
   * Statements under one guard.
   *
   * @param first its first statement before it was guarded, in which its points can be found
   * @param before what stands in front of the guard
   */
  private record Section(
      Entry entry, int lastPoint, Stmt first, List<Stmt> before, List<Stmt> statements) {}

  private final String at;
  private final List<Section> sections = new ArrayList<>();
  private final List<Stmt> transients = new ArrayList<>();
  private final List<Stmt> comments = new ArrayList<>();
  private int lastPoint;

  GuardedBlock(String at) {
    this.at = at;
  }

  /** A comment goes with whatever is added next. */
  void addComment(Stmt comment) {
    comments.add(comment);
  }

  void addRun(Stmt run) {
    if (isEmpty(run)) {
      return;
    }
    if (sections.isEmpty() || sections.get(sections.size() - 1).entry() == Entry.UNGUARDED) {
      start(Entry.RUNNING, 0, run, run);
    } else {
      List<Stmt> statements = sections.get(sections.size() - 1).statements();
      statements.addAll(comments);
      statements.add(run);
      comments.clear();
    }
  }

  void addLanding(int point, Stmt run) {
    start(Entry.LANDING, point, run, run);
  }

  void addCompound(Stmt original, int itsLastPoint, Stmt guarded) {
    start(Entry.COMPOUND, itsLastPoint, original, guarded);
  }

  /** Transient variables have names of their own and constant values, so they can come first. */
  void addUnguarded(Stmt declarations, boolean areTransient) {
    if (areTransient) {
      transients.add(declarations);
    } else {
      start(Entry.UNGUARDED, 0, declarations, declarations);
    }
  }

  /** Every resume in the block assigns them all, and the linker repeats that for each point. */
  boolean hasRoomForTransients() {
    return transients.size() < MAX_TRANSIENT_GROUPS;
  }

  private void start(Entry entry, int point, Stmt first, Stmt guarded) {
    lastPoint = Math.max(lastPoint, point);
    sections.add(
        new Section(entry, point, first, List.copyOf(comments), new ArrayList<>(List.of(guarded))));
    comments.clear();
  }

  Stmt.Block build() {
    int leading = 0;
    while (sections.get(leading).entry() == Entry.UNGUARDED) {
      leading++;
    }
    List<Section> rest = sections.subList(leading, sections.size());
    boolean switches =
        rest.size() >= MIN_SECTIONS_FOR_SWITCH
            && rest.stream().noneMatch(section -> section.entry() == Entry.UNGUARDED);
    return Stmt.Block.of(
        new Stmt.Sequence(transients),
        switches
            ? Stmt.sequence(asIfs(sections.subList(0, leading)), asSwitch(rest))
            : asIfs(sections),
        new Stmt.Sequence(comments));
  }

  private Stmt asIfs(List<Section> guarded) {
    List<Stmt> statements = new ArrayList<>();
    int passed = 0;
    for (Section section : guarded) {
      passed = Math.max(passed, section.lastPoint());
      statements.addAll(section.before());
      Stmt body = new Stmt.Sequence(section.statements());
      if (passed == lastPoint || section.entry() == Entry.UNGUARDED) {
        statements.add(body);
      } else {
        String relation = section.entry() == Entry.COMPOUND ? " <= " : " == ";
        statements.add(Stmt.when(Code.of(at, relation, section.lastPoint()), body));
      }
    }
    return new Stmt.Sequence(statements);
  }

  /** A run is empty if it only declared variables that have become fields. */
  private static boolean isEmpty(Stmt run) {
    return Stmt.Block.of(run).statements().stream()
        .allMatch(each -> each instanceof Stmt.Block inner && isEmpty(inner));
  }

  private Stmt asSwitch(List<Section> guarded) {
    List<Stmt.Case> cases = new ArrayList<>();
    for (Section section : guarded) {
      Stmt body =
          Stmt.Block.of(
              new Stmt.Sequence(section.before()), new Stmt.Sequence(section.statements()));
      boolean isLast = section.lastPoint() == lastPoint;
      Code labels = isLast ? Code.of("default") : labelsOf(section, cases.isEmpty());
      cases.add(
          new Stmt.Case(
              labels, null, isLast ? Stmt.Block.of(Stmt.sequence(body)) : fallingThrough(body)));
    }
    return new Stmt.Switch(
        Target.unlabelled("steps"),
        Code.of(at),
        KnownTypes.INT,
        Stmt.Matching.CONSTANTS_AND_DEFAULT,
        false,
        cases);
  }

  /** The statements of a case that is not the last, with a comment if they can complete. */
  static Stmt.Block fallingThrough(Stmt body) {
    return Stmt.Block.of(
        body, Reachability.completes(body) ? Stmt.Comment.FALL_THROUGH : Stmt.sequence());
  }

  private static Code labelsOf(Section section, boolean isFirst) {
    if (section.entry() != Entry.COMPOUND) {
      return Code.of("case ", section.lastPoint());
    }
    return Code.of("case ", list(isFirst ? "0" : "", section.first()));
  }

  /** The label of a case, followed by the points inside the statement. */
  static Code withPoints(Code label, Stmt statement) {
    String points = list("", statement);
    return points.isEmpty() ? label : Code.of(label, ", ", points);
  }

  private static String list(String start, Stmt statement) {
    StringBuilder text = new StringBuilder(start);
    int count = 0;
    for (Stmt.Suspend suspend : Rewriter.find(Stmt.Suspend.class, statement)) {
      if (!text.isEmpty()) {
        text.append(++count % LABELS_PER_LINE == 0 ? ",\n    " : ", ");
      }
      text.append(suspend.point());
    }
    return text.toString();
  }
}
