package dev.coyield.processor.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a saveable coroutine's machine has beyond any other.
 *
 * @param rows its table, as the runtime's {@code SavePoints} reads it
 * @param fields the machine's fields, in the order of their numbers in the table
 * @param elementClasses for a loop's iterator, by its field's name, the class of its elements
 * @param tableName the name of the machine's static field and method for that table
 * @param catalogueName the name of the generated class's constant for its own instance
 */
public record SavePlan(
    List<String> rows,
    List<Machine.Field> fields,
    Map<String, ClassRef> elementClasses,
    List<Lambda> lambdas,
    Constants constants,
    String tableName,
    String catalogueName) {

  /** How code in the machine names a lambda's factory, which has the machine's type parameters. */
  public static Code callee(String factory, ClassRef machine, List<TypeParameter> typeParameters) {
    List<String> names = typeParameters.stream().map(TypeParameter::name).toList();
    return names.isEmpty()
        ? Code.of(factory)
        : Code.of(Type.of(machine), ".<", Code.join(", ", names), ">", factory);
  }

  /**
   * The {@code static final} fields that the body names.
   *
   * @param number and {@code like} are names that no code of the user's has
   */
  public record Constants(List<Constant> all, String number, String like) {}

  /** The code that reads a field, and the class of its value if generated code can test for it. */
  public record Constant(Code read, @Nullable Type type) {}

  /**
   * A lambda or method reference that has moved into a static method of the machine.
   *
   * @param captured the method's parameters
   * @param constants the constant variables that it names, which the method declares again
   * @param local a name that the code does not use
   */
  public record Lambda(
      String factory,
      Type type,
      Wrapper wrapper,
      List<Variable> captured,
      List<Variable> constants,
      String local,
      Code code) {}

  /**
   * The class that passes the calls of a functional interface on to a lambda.
   *
   * @param interfaces the functional one first
   * @param callee the type through which it calls the lambda
   */
  public record Wrapper(
      ClassRef name,
      List<TypeParameter> typeParameters,
      List<Type> interfaces,
      Type callee,
      String method,
      Type returnType,
      List<Type> parameters,
      boolean declaresExceptions) {}
}
