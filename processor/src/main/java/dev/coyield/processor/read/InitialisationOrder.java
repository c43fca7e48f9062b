package dev.coyield.processor.read;

import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Java initialises a class at the start of {@code new}, before the arguments. Where one of those
 * suspends, the {@code new} moves behind it, so the initialisation is asked for separately.
 */
final class InitialisationOrder implements Copier.Rule {
  private final Body body;
  private final Copier copier;
  private final StandIns standIns;
  private final TypeElement owner;
  private final Set<Tree> handled = Collections.newSetFromMap(new IdentityHashMap<>());

  InitialisationOrder(Body body, Copier copier, StandIns standIns, TypeElement owner) {
    this.body = body;
    this.copier = copier;
    this.standIns = standIns;
    this.owner = owner;
  }

  @Override
  public @Nullable Code apply(TreePath path) {
    if (!(path.getLeaf() instanceof NewClassTree creation)
        || !body.suspends(creation)
        || !handled.add(creation)) {
      return null;
    }
    Javac javac = body.javac();
    TypeElement type = (TypeElement) javac.types().asElement(javac.type(path));
    while (Javac.isLocal(type) || type.getModifiers().contains(Modifier.ABSTRACT)) {
      type = (TypeElement) javac.types().asElement(type.getSuperclass());
    }
    // The owner is initialised already, and nobody can observe it of a class of the JDK.
    return type.equals(owner) || !javac.elements().getModuleOf(type).isUnnamed()
        ? null
        : Code.of(new Part.Effect(standIns.initialiserOf(type) + "()"), copier.copy(path));
  }
}
