package dev.coyield.processor.tree;

import org.jspecify.annotations.Nullable;

/** A parameter, local or temporary. Two variables are the same only if they are one object. */
public final class Variable {
  /** Where a variable comes from. */
  public enum Role {
    PARAMETER,
    LOCAL,
    /** Declared by a pattern or a catch clause, so its scope is not the rest of a block. */
    BINDING,
    /** Made by a lowering pass, and dead after the last statement that mentions it. */
    TEMPORARY,
    /**
     * Made by a lowering pass, and never saved. Each resume declares it again with its first value,
     * which must be a constant or {@code at}.
     */
    TRANSIENT
  }

  private final String name;
  private final Type type;
  private final Role role;
  private final @Nullable String constant;
  private final @Nullable Purpose purpose;
  private boolean needsField;

  public Variable(String name, Type type, Role role) {
    this(name, type, role, null);
  }

  /** Makes a variable; {@code constant} is its value as a literal, if it is a constant variable. */
  public Variable(String name, Type type, Role role, @Nullable String constant) {
    this(name, type, role, constant, null);
  }

  Variable(
      String name, Type type, Role role, @Nullable String constant, @Nullable Purpose purpose) {
    this.purpose = purpose;
    this.name = name;
    this.type = type;
    this.role = role;
    this.constant = constant;
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public Role role() {
    return role;
  }

  public @Nullable String constant() {
    return constant;
  }

  public @Nullable Purpose purpose() {
    return purpose;
  }

  /** Asks for a field even if one run of statements uses it alone, so that a snapshot finds it. */
  public void keepInField() {
    needsField = true;
  }

  public boolean needsField() {
    return needsField;
  }

  /** This variable as the left side of an assignment. */
  public Part written() {
    return new Part.Use(this, Part.Access.WRITE);
  }
}
