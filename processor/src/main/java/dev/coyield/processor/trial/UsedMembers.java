package dev.coyield.processor.trial;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.standin.Descriptors;
import dev.coyield.processor.standin.StayingClasses;
import dev.coyield.processor.tree.LinkPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * Counts the methods and fields that a generated source uses, to see that they are the user's.
 * Where a type had to be widened, a call may compile and still reach another overload.
 */
final class UsedMembers {
  private static final Pattern CLASS = Pattern.compile("L([^;]+);");

  /** For each family of members, how often each of its overloads is used. */
  private final Map<String, Map<String, Integer>> uses = new HashMap<>();

  private final Map<String, String> realTypes;

  private record Use(ScratchMethod method, TreePath path, Element member) {}

  UsedMembers(TreePath generated, Javac javac, LinkPlan plan) {
    this.realTypes = plan.realTypes();
    Descriptors descriptors = new Descriptors(javac);
    forEachUse(
        generated,
        tree -> false,
        javac,
        (path, member) -> {
          String name = member.getSimpleName().toString();
          String declaring = descriptors.name(Javac.classOf(member));
          if (declaring.startsWith("dev/coyield/spi/")) {
            return;
          }
          String descriptor =
              CLASS
                  .matcher(descriptors.of(member))
                  .replaceAll(type -> Matcher.quoteReplacement("L" + real(type.group(1)) + ";"));
          LinkPlan.Redirect redirect =
              plan.redirects().get(new LinkPlan.Member(declaring, name, descriptor));
          overloadsOf(member, descriptors)
              .merge(
                  overload(member, redirect == null ? descriptor : redirect.member().descriptor()),
                  1,
                  Integer::sum);
        });
  }

  /** Reports each use in the coroutines that has given way to another member of the same name. */
  void findChanged(
      List<ScratchMethod> methods, Javac javac, BiConsumer<ScratchMethod, TreePath> report) {
    StayingClasses staying = new StayingClasses(javac, methods);
    Descriptors descriptors = new Descriptors(javac, staying::has);
    List<Use> missing = new ArrayList<>();
    for (ScratchMethod method : methods) {
      forEachUse(
          method.path(),
          method.layout()::isApart,
          javac,
          (path, member) -> {
            // Only a class of the body can be widened to a superclass that has the same field.
            boolean matters =
                member instanceof ExecutableElement
                    ? Marker.at(path, javac) == null && !isRewritten(path, member, staying, javac)
                    : Javac.isLocal(Javac.classOf(member)) && !staying.has(Javac.classOf(member));
            if (matters && !take(member, descriptors)) {
              missing.add(new Use(method, path, member));
            }
          });
    }
    missing.removeIf(
        use -> overriddenBy(use.member(), javac).anyMatch(each -> take(each, descriptors)));
    missing.stream()
        .filter(use -> !overloadsOf(use.member(), descriptors).isEmpty())
        .forEach(use -> report.accept(use.method(), use.path()));
  }

  /** Whether the machine passes other arguments: a block's captures, or those of a local class. */
  private static boolean isRewritten(
      TreePath use, Element member, StayingClasses staying, Javac javac) {
    return Blocks.takesABlock(use, javac)
        || (member.getKind() == ElementKind.CONSTRUCTOR && staying.has(Javac.classOf(member)));
  }

  /** Ticks off one use of the member, if one is left. */
  private boolean take(Element member, Descriptors descriptors) {
    Map<String, Integer> left = overloadsOf(member, descriptors);
    String overload = overload(member, descriptors.of(member));
    boolean isLeft = left.containsKey(overload);
    left.computeIfPresent(overload, (key, count) -> count == 1 ? null : count - 1);
    return isLeft;
  }

  /**
   * The uses of all members that javac could take for this one. Lowering drops code that can never
   * run, and adds calls of its own, so any other difference means nothing.
   */
  private Map<String, Integer> overloadsOf(Element member, Descriptors descriptors) {
    String family =
        member.getKind() == ElementKind.CONSTRUCTOR
            ? real(descriptors.name(Javac.classOf(member)))
            : member.getSimpleName().toString();
    return uses.computeIfAbsent(member.getKind() + " " + family, key -> new HashMap<>());
  }

  private String real(String internalName) {
    return realTypes.getOrDefault(internalName, internalName);
  }

  /** What tells a member from the others of its name: its parameters, or a field's class. */
  private static String overload(Element member, String descriptor) {
    return member instanceof ExecutableElement
        ? descriptor.substring(0, descriptor.indexOf(')'))
        : Javac.classOf(member).getSimpleName().toString();
  }

  private static Stream<ExecutableElement> overriddenBy(Element member, Javac javac) {
    TypeElement declaring = Javac.classOf(member);
    return Javac.ancestry(declaring).stream()
        .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
        .filter(
            each ->
                member instanceof ExecutableElement method
                    && javac.elements().overrides(method, each, declaring));
  }

  private static void forEachUse(
      TreePath root, Predicate<Tree> isLeftOut, Javac javac, BiConsumer<TreePath, Element> action) {
    TreeWalk.walk(
        root,
        path -> {
          Tree tree = path.getLeaf();
          // The constructor that an anonymous class stands for is called inside it.
          boolean calls =
              tree instanceof MethodInvocationTree
                  || tree instanceof MemberReferenceTree
                  || (tree instanceof NewClassTree creation && creation.getClassBody() == null);
          Element member = calls || tree instanceof MemberSelectTree ? javac.element(path) : null;
          if (member != null
              && (calls ? member instanceof ExecutableElement : isField(member))
              && member.getEnclosingElement() instanceof TypeElement) {
            action.accept(path, member);
          }
          return path == root || !(tree instanceof AnnotationTree || isLeftOut.test(tree));
        });
  }

  private static boolean isField(Element member) {
    return member.getKind() == ElementKind.FIELD
        && !SourceVersion.isKeyword(member.getSimpleName());
  }
}
