package dev.coyield.processor.tree;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the linker does to the class files of one owner and its machines. Names and descriptors are
 * those of class files.
 *
 * @param realTypes the real class for each stand-in
 * @param redirects what each use of a stand-in's member becomes
 * @param views the functions that only change the type of their argument
 * @param initialisers the functions that initialise a class, each with that class
 * @param localClasses the classes inside members that have a block, by the names that this plan has
 *     for them. Only the user's javac knows their real ones
 * @param creations how each shadow of such a class is created
 */
public record LinkPlan(
    ClassRef owner,
    ClassRef generated,
    ClassRef view,
    List<Entry> entries,
    Map<String, String> realTypes,
    Map<Member, Redirect> redirects,
    Set<String> views,
    Map<String, String> initialisers,
    Map<String, LocalClass> localClasses,
    Map<String, Creation> creations) {

  /**
   * A coroutine method or a block, the static method that makes its machine, and the machine's
   * class.
   *
   * @param descriptor that of the method. A block has an empty one
   */
  public record Entry(
      String name,
      String descriptor,
      String factory,
      ClassRef machine,
      CoroutineKind kind,
      int line,
      @Nullable Block block) {}

  /**
   * What the linker has to know of a block.
   *
   * @param position where its lambda starts in the user's file
   * @param host the class directly around it
   * @param isNested whether another machine calls its factory. Otherwise javac's code has to
   * @param captures the factory's parameters
   * @param classes the local classes of which its machine has copies
   */
  public record Block(
      int position, String host, boolean isNested, List<Capture> captures, List<String> classes) {}

  /** A local variable by its name, or the {@code this} of a class by the name of that. */
  public record Capture(String name, boolean isInstance) {}

  /**
   * A class inside a method or an initialiser.
   *
   * @param end the position of its closing brace in the user's file
   * @param stays whether javac's class is kept, so that no machine has a copy
   */
  public record LocalClass(int end, boolean stays) {}

  /**
   * What the constructors of a local class's shadow take before the declared parameters.
   *
   * @param isInnerMember javac passes the enclosing instance even before the captures
   * @param borrowed how many type parameters the shadow has before the declared ones
   */
  public record Creation(boolean isInnerMember, List<Capture> captures, int borrowed) {}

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
