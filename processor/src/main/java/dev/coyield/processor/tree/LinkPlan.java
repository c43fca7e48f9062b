package dev.coyield.processor.tree;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the linker does to the class files of one owner and its machines. Names and descriptors are
 * those of class files.
 *
 * @param realTypes the real class for each stand-in
 * @param redirects what each use of a stand-in's member becomes
 * @param views the functions that only change the type of their argument
 * @param initialisers the functions that initialise a class, each with that class
 */
public record LinkPlan(
    ClassRef owner,
    ClassRef generated,
    ClassRef view,
    List<Entry> entries,
    Map<String, String> realTypes,
    Map<Member, Redirect> redirects,
    Set<String> views,
    Map<String, String> initialisers) {

  /** A coroutine method, the static method that makes its machine, and the machine's class. */
  public record Entry(
      String name,
      String descriptor,
      String factory,
      ClassRef machine,
      CoroutineKind kind,
      int line) {}

  /** A field, method or constructor. */
  public record Member(String owner, String name, String descriptor) {}

  /** How a machine gets at a member. */
  public enum Route {
    /** It may use the member itself. */
    DIRECT,
    /** Through an accessor that uses the member as any code of the host would. */
    ACCESSOR,
    /** Through an accessor that makes a {@code super} call. */
    SUPER,
    /** Through an accessor that returns the host's enclosing instance. */
    OUTER
  }

  /**
   * The way to a real member.
   *
   * @param host the class that gets the accessor
   */
  public record Redirect(
      Route route,
      Member member,
      boolean inInterface,
      boolean isStatic,
      boolean isFinal,
      String host,
      boolean hostIsInterface) {}
}
