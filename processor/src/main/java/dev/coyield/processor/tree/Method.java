package dev.coyield.processor.tree;

import java.util.List;
import java.util.NavigableMap;
import java.util.Set;

/**
 * A coroutine as it was read from the user's source.
 *
 * @param line the line of its name
 * @param lastLine the line of its closing brace
 * @param machineIsLocal the machine is declared in its factory, which has the type parameters. In a
 *     generic class, the body's own classes could not be exceptions, nor follow {@code instanceof}.
 * @param typeParameters those of the enclosing instances, then the method's own
 * @param elementType the type of the result or the elements
 * @param mayGiveAResource whether that type can be an {@code AutoCloseable}
 * @param parameters the receiver first, if there is one
 * @param repeated names that the body declares more than once
 * @param landmarks a short hash of each statement, by the positions that suspensions have as sites
 * @param staying the sites of hand-overs that must not be tail calls
 */
public record Method(
    String name,
    int line,
    int lastLine,
    CoroutineKind kind,
    String factoryName,
    ClassRef machine,
    boolean machineIsLocal,
    List<TypeParameter> typeParameters,
    Type returnType,
    Type elementType,
    boolean mayGiveAResource,
    List<Variable> parameters,
    Stmt.Block body,
    Names names,
    Set<String> repeated,
    NavigableMap<Integer, String> landmarks,
    Set<Integer> staying) {}
