package dev.coyield.processor.save;

import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.TreeWalk;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.bind.Copier;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.SavePlan;
import dev.coyield.processor.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Collects the {@code static final} fields that a body names, as which their objects are saved. */
final class NamedConstants {
  private record Named(Code read, TypeMirror type) {}

  private final Body body;
  private final Javac javac;
  private final Map<String, Named> fields = new TreeMap<>();

  NamedConstants(Body body) {
    this.body = body;
    this.javac = body.javac();
  }

  /** Takes note of a tree that is being copied, if it names such a field. */
  void note(TreePath path, Copier copier) {
    String name = nameAt(path);
    if (name != null && !fields.containsKey(name)) {
      Code read =
          copier.rebound(path).replace(part -> part instanceof Part.Line ? Code.EMPTY : part);
      if (read.parts().stream().noneMatch(Part.Use.class::isInstance)) {
        fields.put(name, new Named(read, javac.types().erasure(javac.type(path))));
      }
    }
  }

  private @Nullable String nameAt(TreePath path) {
    return Locals.isStaticFinalField(path, javac)
            && javac.element(path) instanceof VariableElement field
            && !field.getSimpleName().contentEquals("class")
            && !isSavedByValue(field.asType())
        ? Javac.classOf(field).getQualifiedName() + "." + field.getSimpleName()
        : null;
  }

  private boolean isSavedByValue(TypeMirror type) {
    return type.getKind().isPrimitive()
        || (javac.types().asElement(type) instanceof TypeElement element
            && (element.getKind() == ElementKind.ENUM
                || Javac.isNamed(element, "java.lang.String")));
  }

  /** In the order of their numbers. */
  Set<String> names() {
    return fields.keySet();
  }

  /** The signals, channels and permits among them that a point's own code names. */
  Set<String> awaitedAt(TreePath point) {
    Set<String> names = new TreeSet<>();
    TreeWalk.walk(
        point,
        path -> {
          String name = nameAt(path);
          if (name != null
              && Stream.of("Signal", "Channel", "Permits")
                  .anyMatch(
                      each -> javac.supertype(javac.type(path), "dev.coyield." + each) != null)) {
            names.add(name);
          }
          return !SavedLambdas.isLambda(path.getLeaf());
        });
    return names;
  }

  SavePlan.Constants plan(TypeText types) {
    List<SavePlan.Constant> all =
        fields.values().stream()
            .map(each -> new SavePlan.Constant(each.read(), testFor(each.type(), types)))
            .toList();
    return new SavePlan.Constants(all, body.names().fresh("constant"), body.names().fresh("like"));
  }

  private @Nullable Type testFor(TypeMirror erased, TypeText types) {
    Type type = body.projection().exactly(erased);
    return type != null && types.canBeLoaded(type) && !type.equals(KnownTypes.OBJECT) ? type : null;
  }
}
