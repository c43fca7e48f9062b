package dev.coyield.processor.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A lowered coroutine, ready to be written.
 *
 * @param at the name of {@code resume}'s parameter
 * @param fields the parameters' fields first, under the parameters' names
 * @param captured the parameters that {@code resume} copies to locals of the same name
 * @param points the suspension points, from point 1 on
 * @param beforeStorage the body while its suspensions are numbered and its variables still apart
 * @param fieldOf the field that has each variable's value while the machine is suspended
 * @param savePlan null unless the coroutine is saveable
 */
public record Machine(
    Method method,
    String at,
    List<Field> fields,
    List<Variable> captured,
    Stmt.Block body,
    List<Point> points,
    Stmt.Block beforeStorage,
    Map<Variable, Field> fieldOf,
    @Nullable SavePlan savePlan) {

  public Machine with(SavePlan plan) {
    return new Machine(method, at, fields, captured, body, points, beforeStorage, fieldOf, plan);
  }

  /**
   * A field of the machine.
   *
   * @param variables those that live in it, which have one name and are never in scope together.
   *     There are none if it only keeps the value of a local between two steps
   */
  public record Field(String name, Type type, List<Variable> variables) {}

  /**
   * A suspension point.
   *
   * @param line its line in the user's file
   * @param inTry a stop or a failure has to resume the machine there
   * @param site its {@link Stmt.Suspend#site}
   * @param kind tells apart the points that share a site
   * @param inFinally a stop has to wait for the end of the block around it
   * @param onlyWhile if there are any, it is in a {@code try} only while one of these loops'
   *     variables holds a generator
   */
  public record Point(
      int line,
      boolean inTry,
      int site,
      Suspension kind,
      boolean inFinally,
      List<Variable> onlyWhile) {}
}
