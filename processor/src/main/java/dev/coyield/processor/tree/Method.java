package dev.coyield.processor.tree;

import java.util.List;
import java.util.Set;

/**
 * A coroutine as it was read from the user's source.
 *
 * @param typeParameters those of the enclosing instances, then the method's own
 * @param elementType the type of the result or the elements
 * @param parameters the receiver first, if there is one
 * @param repeated names that the body declares more than once
 */
public record Method(
    String name,
    int line,
    CoroutineKind kind,
    String factoryName,
    ClassRef machine,
    List<TypeParameter> typeParameters,
    Type returnType,
    Type elementType,
    List<Variable> parameters,
    Stmt.Block body,
    Names names,
    Set<String> repeated) {}
