package dev.coyield.processor.bind;

import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** Writes a lambda for a method reference that would mean something else in the machine. */
final class Lambdas {
  private Lambdas() {}

  /** The lambda whose body is made from the names of its parameters. */
  static Code forReference(TreePath reference, Body body, Function<List<String>, Code> call) {
    List<? extends TypeMirror> types = parameterTypes(reference, body.javac());
    List<String> names = new ArrayList<>();
    List<Code> typed = new ArrayList<>();
    for (TypeMirror type : types) {
      String name = body.names().fresh("arg");
      names.add(name);
      Type spelled = body.projection().exactly(type);
      if (spelled != null) {
        typed.add(Code.of(spelled, " ", name));
      }
    }
    // With explicit types it takes part in inference, as an exact method reference does.
    Code parameters = Code.join(", ", typed.size() == names.size() ? typed : names);
    return Code.of("(", parameters, ") -> ", call.apply(names));
  }

  private static List<? extends TypeMirror> parameterTypes(TreePath reference, Javac javac) {
    ExecutableType function = javac.functionOf(javac.type(reference));
    if (function == null) {
      throw new Unsupported(reference.getLeaf(), "Write this method reference as a lambda.");
    }
    return function.getParameterTypes();
  }
}
