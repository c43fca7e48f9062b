package dev.coyield.processor.read;

import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.bind.Body;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/**
 * Java initialises a class at the start of {@code new}, before the arguments. Where one of those
 * suspends, the {@code new} moves behind it, so the initialisation is asked for separately.
 */
final class InitialisationOrder {
  private final Body body;

  private final StandIns standIns;

  InitialisationOrder(Body body, StandIns standIns) {
    this.body = body;
    this.standIns = standIns;
  }

  /** What has to run before the operands of an expression that suspends. */
  Code before(TreePath path) {
    if (!(path.getLeaf() instanceof NewClassTree)) {
      return Code.EMPTY;
    }
    Javac javac = body.javac();
    TypeElement type = (TypeElement) javac.types().asElement(javac.type(path));
    while (Javac.isLocal(type) || type.getModifiers().contains(Modifier.ABSTRACT)) {
      type = (TypeElement) javac.types().asElement(type.getSuperclass());
    }
    // The class around the code is initialised already, and nobody can observe it of a class of the
    // JDK.
    return type.equals(body.method().host(javac)) || !javac.elements().getModuleOf(type).isUnnamed()
        ? Code.EMPTY
        : Code.of(new Part.Effect(standIns.initialiserOf(type) + "()"));
  }
}
