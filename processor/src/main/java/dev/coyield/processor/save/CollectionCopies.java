package dev.coyield.processor.save;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ReturnTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.check.Marker;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Suspension;
import dev.coyield.processor.tree.Type;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * Lets loops and {@code yieldAll} walk a copy, as no collection's own iterator can be saved.
 *
 * <pre>{@code
 * for (String room : rooms) S                →  for (String room : Copies.of(rooms)) S
 * for (Entry<K, V> e : map.entrySet()) S     →  for (Entry<K, V> e : Copies.ofEntries(map.entrySet())) S
 * Co.yieldAll(rooms);                        →  Co.yieldAll(Copies.of(rooms));
 * }</pre>
 */
final class CollectionCopies extends Rewriter {
  private static final ClassRef ENTRY = ClassRef.of("java.util", "Map").nested("Entry");

  private final Javac javac;
  private final Map<Integer, TreePath> points;
  private final TypeMirror returnType;

  CollectionCopies(Javac javac, Map<Integer, TreePath> points, TypeMirror returnType) {
    this.javac = javac;
    this.points = points;
    this.returnType = returnType;
  }

  @Override
  public Stmt statement(Stmt original) {
    Stmt statement = original.rebuild(this);
    if (statement instanceof Stmt.ForEach loop
        && loop.cursor().approximated() instanceof Type.Declared iterator) {
      boolean hasEntries =
          iterator.arguments().stream()
              .anyMatch(each -> each instanceof Type.Declared type && type.name().equals(ENTRY));
      Code source = copyOf(loop.source(), hasEntries);
      return new Stmt.ForEach(loop.target(), loop.element(), source, loop.cursor(), loop.body());
    }
    if (statement instanceof Stmt.Suspend suspend
        && (suspend.kind() == Suspension.EMIT_ALL || suspend.kind() == Suspension.HAND_OVER)) {
      return delegation(suspend, requireNonNull(points.get(suspend.site())));
    }
    return statement;
  }

  private Stmt delegation(Stmt.Suspend suspend, TreePath point) {
    boolean returns = point.getLeaf() instanceof ReturnTree;
    TypeMirror taken =
        returns
            ? returnType
            : ((ExecutableElement) requireNonNull(javac.element(point)))
                .getParameters()
                .get(0)
                .asType();
    if (!Javac.isNamed(javac.types().asElement(taken), "java.lang.Iterable")) {
      return suspend;
    }
    DeclaredType source =
        javac.supertype(
            returns ? returnType : javac.type(Marker.operandOf(point)), "java.lang.Iterable");
    List<? extends TypeMirror> elements = source == null ? List.of() : source.getTypeArguments();
    boolean hasEntries =
        elements.stream()
            .anyMatch(each -> Javac.isNamed(javac.types().asElement(each), ENTRY.canonicalName()));
    return suspend.withOperand(copyOf(requireNonNull(suspend.operand()), hasEntries));
  }

  private static Code copyOf(Code source, boolean hasEntries) {
    return Code.of(KnownTypes.COPIES, hasEntries ? ".ofEntries(" : ".of(", source, ")")
        .with(Code.Precedence.PRIMARY)
        .from(source.firstLine());
  }
}
