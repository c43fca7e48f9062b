package dev.coyield.processor.fuzz;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What code may name, and where it may jump, at one place in a body. */
final class Scope {
  static final int MAX_DEPTH = 4;

  enum Access {
    /** Final or effectively final. */
    READ,
    /** A loop counter: neither assigned nor captured. */
    READ_CHANGING,
    /** A local that may be assigned, and so never captured. */
    WRITE_LOCAL,
    WRITE_FIELD;

    boolean canAssign() {
      return this == WRITE_LOCAL || this == WRITE_FIELD;
    }

    boolean canCapture() {
      return this == READ || this == WRITE_FIELD;
    }
  }

  /** One way to use a name: a template for an expression of the given type. */
  record Use(String name, Type type, String template, Access access) {}

  enum Construct {
    LOOP,
    SWITCH,
    BLOCK
  }

  /** A statement that a jump can leave; the label may be null. */
  record Target(int id, Construct construct, String label) {}

  final List<Use> uses = new ArrayList<>();
  final List<Target> targets = new ArrayList<>();
  final Set<String> labels = new HashSet<>();
  private final Set<String> locals = new HashSet<>();

  /** That of the innermost coroutine or block. */
  Kind kind;

  /** False inside a plain lambda or a class, whose methods all return int. */
  boolean inCoroutine = true;

  /** The type of the enclosing switch expression, which no jump may leave; null outside one. */
  Type yieldType;

  /** False while a long or a double may be on the stack, where a try statement crashes javac 17. */
  boolean allowsTry = true;

  /** True in the guard of a case, where javac lets no field be assigned. */
  boolean inGuard;

  int depth;

  Scope nested() {
    Scope inner = new Scope();
    inner.uses.addAll(uses);
    inner.targets.addAll(targets);
    inner.labels.addAll(labels);
    inner.locals.addAll(locals);
    inner.kind = kind;
    inner.inCoroutine = inCoroutine;
    inner.yieldType = yieldType;
    inner.allowsTry = allowsTry;
    inner.inGuard = inGuard;
    inner.depth = depth;
    return inner;
  }

  Scope inside(Target target) {
    Scope inner = nested();
    inner.targets.add(target);
    inner.labels.add(target.label());
    return inner;
  }

  Scope withoutTargets() {
    Scope inner = nested();
    inner.targets.clear();
    return inner;
  }

  /** Leaves no room for nested statements. */
  Scope flat() {
    Scope inner = nested();
    inner.depth = MAX_DEPTH;
    return inner;
  }

  Scope withoutTry() {
    Scope inner = nested();
    inner.allowsTry = false;
    return inner;
  }

  Scope switchExpression(Type type) {
    Scope inner = withoutTargets();
    inner.yieldType = type;
    return inner;
  }

  /** Only the locals that a guard or a closure may mention. */
  private Scope effectivelyFinal() {
    Scope inner = withoutTargets();
    inner.uses.removeIf(use -> !use.access().canCapture());
    return inner;
  }

  Scope guard() {
    Scope inner = effectivelyFinal();
    inner.inGuard = true;
    return inner;
  }

  Scope lambda() {
    Scope inner = effectivelyFinal();
    inner.inCoroutine = false;
    inner.yieldType = null;
    return inner;
  }

  Scope block(Kind blockKind) {
    Scope inner = lambda();
    inner.kind = blockKind;
    inner.inCoroutine = true;
    return inner;
  }

  /** A class body has its own {@code this}, and may declare the method's names again. */
  Scope classBody() {
    Scope inner = lambda();
    inner.hide("this");
    inner.locals.clear();
    return inner;
  }

  boolean isLocal(String name) {
    return locals.contains(name);
  }

  /** Starts a local's scope: it hides a field, and cannot be read until it is allowed. */
  void reserve(String name) {
    locals.add(name);
    hide(name);
  }

  /** Takes on the names that another scope declared, but not their values. */
  void reserveNewNames(Scope other) {
    other.locals.stream().filter(name -> !isLocal(name)).toList().forEach(this::reserve);
  }

  void hide(String name) {
    uses.removeIf(use -> use.name().equals(name));
  }

  void allow(String name, Type type, Access access) {
    allow(name, type, name, access);
  }

  void allow(String name, Type type, String template, Access access) {
    uses.add(new Use(name, type, template, access));
  }

  Scope with(String name, Type type, Access access) {
    Scope inner = nested();
    inner.reserve(name);
    inner.allow(name, type, access);
    return inner;
  }
}
