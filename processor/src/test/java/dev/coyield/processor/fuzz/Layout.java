package dev.coyield.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where a program's coroutine is declared. {@code Owner} declares it, {@code Home} has the members
 * that it uses, and {@code Top} is the file's public class; one class may be several of these.
 *
 * <p>In a template, {@code HOME} and {@code OWNER} stand for what those declare, and {@code ACCESS}
 * for a nested owner's modifier. {@code CREATE} declares the method that makes a run's objects.
 */
enum Layout {
  TOP_LEVEL(
      "public class Home<H> extends Base {\nHOME OWNER CREATE}",
      "home",
      Map.of("Home", "Top", "Owner", "Top")),
  NESTED(
      "public class Top {\nCREATE ACCESS static class Home<H> extends Base {\nHOME OWNER}\n}",
      "home",
      Map.of("Home", "Owner")),
  SECOND_IN_FILE(
      "public class Top {\nCREATE}\nclass Home<H> extends Base {\nHOME OWNER}",
      "home",
      Map.of("Home", "Top_Owner", "Owner", "Top_Owner")),
  SUBCLASS(
      """
      public class Home<H> extends Base {
      HOME CREATE ACCESS static class Owner<O> extends Home<Integer> {
      Owner(Probe t) { super(t); }
      OWNER}
      }""",
      "home = new Owner(t)",
      Map.of("Home", "Top")),
  INNER(
      """
      public class Home<H> extends Base {
      HOME CREATE ACCESS class Owner<O> extends Subject {
      Owner(Probe t) { super(t); }
      OWNER}
      }""",
      "home.new Owner(t)",
      Map.of("Home", "Top")),
  INNER_OF_INNER(
      "public class Home<H> extends Base {\nHOME CREATE class Middle {\nACCESS class Owner<O> {\nOWNER}\n}\n}",
      "home.new Middle().new Owner()",
      Map.of("Home", "Top")),
  STATIC_METHOD(
      "public class Home extends Base {\nHOME OWNER CREATE}",
      "null",
      Map.of("Home", "Top", "Owner", "Top")),
  INTERFACE(
      "public class Home extends Base {\nHOME CREATE ACCESS interface Owner<O> extends Traits {\nOWNER}\n}",
      "new Owner() {}",
      Map.of("Home", "Top")),
  ENUM(
      "public class Home extends Base {\nHOME CREATE ACCESS enum Owner implements Traits {\nFIRST, SECOND {};\nOWNER}\n}",
      "Owner.SECOND",
      Map.of("Home", "Top")),
  RECORD(
      "public class Home extends Base {\nHOME CREATE ACCESS record Owner<O>(int rank) implements Traits {\nOWNER}\n}",
      "new Owner(4)",
      Map.of("Home", "Top")),
  TOP_LEVEL_INTERFACE(
      "public interface Owner<O> extends Traits {\nOWNER CREATE class Home extends Base {\nHOME}\n}",
      "new Owner() {}",
      Map.of("Owner", "Top")),
  TOP_LEVEL_ENUM(
      "public enum Owner implements Traits {\nONLY;\nOWNER CREATE static class Home extends Base {\nHOME}\n}",
      "Owner.ONLY",
      Map.of("Owner", "Top")),
  TOP_LEVEL_RECORD(
      "public record Owner<O>(int rank) implements Traits {\nOWNER CREATE static class Home extends Base {\nHOME}\n}",
      "new Owner(4)",
      Map.of("Owner", "Top"));

  final String template;

  /** An expression for the owner's instance, given {@code home}. */
  final String instance;

  /** Which of the three names mean the same class. */
  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  final Map<String, String> aliases;

  Layout(String template, String instance, Map<String, String> aliases) {
    this.template = template;
    this.instance = instance;
    this.aliases = aliases;
  }

  /** Whether the coroutine has no instance of {@code Home}, whose members are then static. */
  boolean hasStaticMembers() {
    return !template.contains("Home<H>");
  }

  /** Whether the members are out of scope, so that the file imports them. */
  boolean importsMembers() {
    return !aliases.containsKey("Home");
  }

  boolean ownerIsHome() {
    return template.contains("HOME OWNER");
  }

  boolean isInterface() {
    return template.contains("interface Owner");
  }

  boolean isRecord() {
    return template.contains("record Owner");
  }

  /** Pairs of what a body says, as if it stood in {@code Home}, and what it has to say here. */
  List<Map.Entry<String, String>> wording() {
    List<Map.Entry<String, String>> wording = new ArrayList<>();
    if (this == SUBCLASS) {
      wording.add(Map.entry("Home.this.", "Owner.this."));
    } else if (hasStaticMembers()) {
      wording.add(Map.entry("Home.this.", "Home."));
      wording.add(Map.entry("this.hp", "Home.hp"));
      wording.add(Map.entry("new Inner(", "home.new Inner("));
      wording.add(Map.entry(").home.new", ").new"));
      wording.add(Map.entry("super.", this == STATIC_METHOD ? "home." : "Traits.super."));
    } else if (!ownerIsHome()) {
      wording.add(Map.entry("this.hp", "Home.this.hp"));
      wording.add(Map.entry("Home.Home.", "Home."));
    }
    if (this == STATIC_METHOD) {
      wording.add(Map.entry("inherited(", "home.inherited("));
    } else if (this == INNER_OF_INNER) {
      wording.add(Map.entry("super.", "Home.super."));
    }
    return wording;
  }
}
