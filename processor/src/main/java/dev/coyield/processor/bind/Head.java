package dev.coyield.processor.bind;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.coyield.processor.analyse.Blocks;
import dev.coyield.processor.analyse.Captured;
import dev.coyield.processor.analyse.Javac;
import dev.coyield.processor.analyse.Providers;
import dev.coyield.processor.analyse.ScratchMethod;
import dev.coyield.processor.analyse.SignatureReader;
import dev.coyield.processor.standin.StandIns;
import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.CoroutineKind;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Names;
import dev.coyield.processor.tree.SourceMap;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.TypeParameter;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * What a machine is given and what it gives. A block is lifted to a method that takes its captures:
 *
 * <pre>{@code
 * launch(() -> { Co.yield(); hp -= cost; })   →   Routine<Void> buyBlock(Shop self, int cost)
 * }</pre>
 *
 * @param declared the return type, in the scratch compiler
 * @param parameters the receiver first, if there is one
 * @param prologue declares the constants that a block takes from around it
 */
public record Head(
    CoroutineKind kind,
    TypeMirror declared,
    Type returnType,
    Type elementType,
    List<TypeParameter> typeParameters,
    @Nullable Variable self,
    List<Variable> parameters,
    List<Stmt> prologue) {
  /**
   * Declares the parameters in the body. No type parameter keeps one of the {@code hidden} names.
   */
  public static Head of(Body body, StandIns standIns, Set<String> hidden) {
    SignatureReader signatures = body.projection().signatures();
    // A machine declares all type parameters side by side, so one that is hidden gets a new name.
    List<TypeParameterElement> inScope =
        new Providers(body.javac()).typeParametersAt(body.method().code());
    signatures.renameHidden(inScope, hidden, body.names());
    List<TypeParameter> typeParameters = new ArrayList<>(signatures.typeParameters(inScope));
    return body.method().isBlock()
        ? ofBlock(body, standIns, typeParameters)
        : ofMethod(body, typeParameters);
  }

  private static Head ofMethod(Body body, List<TypeParameter> typeParameters) {
    Javac javac = body.javac();
    SignatureReader signatures = body.projection().signatures();
    TreePath path = body.method().path();
    ExecutableElement method = (ExecutableElement) requireNonNull(javac.element(path));
    List<Variable> parameters = new ArrayList<>();
    Variable self = null;
    if (!Javac.isStatic(method)) {
      self = self(signatures.read(Javac.classOf(method).asType()), body);
      parameters.add(self);
    }
    for (VariableTree parameter : ((MethodTree) path.getLeaf()).getParameters()) {
      parameters.add(body.declare(new TreePath(path, parameter), Variable.Role.PARAMETER));
    }
    TypeMirror declared = method.getReturnType();
    CoroutineKind kind = requireNonNull(CoroutineKind.of(declared));
    TypeMirror element = kind.elementOf(declared, javac.types());
    Type elementType = element == null ? KnownTypes.OBJECT : signatures.read(element);
    return new Head(
        kind,
        declared,
        signatures.read(declared),
        elementType,
        typeParameters,
        self,
        parameters,
        List.of());
  }

  private static Variable self(Type type, Body body) {
    return new Variable(body.names().alias("self", SourceMap.THIS), type, Variable.Role.PARAMETER);
  }

  private static Head ofBlock(Body body, StandIns standIns, List<TypeParameter> typeParameters) {
    Javac javac = body.javac();
    TreePath block = body.method().path();
    Captured captures = capturesOf(block, body.method(), javac);
    if (captures.isAmbiguous()) {
      throw new Unsupported(
          block.getLeaf(),
          "This block needs two variables of one name, one of them for a local class that it creates. Rename one.");
    }
    List<Variable> parameters = new ArrayList<>();
    for (TypeElement instance : captures.instances()) {
      Type type =
          Javac.isEnumBody(instance)
              ? Type.of(standIns.view(instance, null).name())
              : body.projection().signatures().read(instance.asType());
      Variable variable =
          parameters.isEmpty()
              ? self(type, body)
              : new Variable(
                  body.names().fresh("outer" + StandIns.hintFor(instance)),
                  type,
                  Variable.Role.PARAMETER);
      body.instances().put(instance, variable);
      parameters.add(variable);
    }
    Variable self = parameters.isEmpty() ? null : parameters.get(0);
    for (VariableElement variable : captures.variables()) {
      // No field can name an intersection, but a type parameter can have it as its bounds.
      Type type =
          body.projection()
              .ofCaptured(
                  variable.asType(),
                  bounds -> {
                    String name =
                        body.names().fresh(Names.capitalised(variable.getSimpleName() + "Type"));
                    typeParameters.add(new TypeParameter(name, bounds));
                    return new Type.Parameter(name);
                  });
      parameters.add(body.capture(variable, type));
    }
    List<Stmt> prologue = new ArrayList<>();
    for (VariableElement constant : captures.constants()) {
      Variable variable = body.capture(constant, body.projection().of(constant.asType()));
      prologue.add(new Stmt.Declare(variable, Code.of(requireNonNull(variable.constant()))));
    }
    TypeMirror result =
        Objects.requireNonNullElse(
            Blocks.resultOf(block, javac),
            javac.elements().getTypeElement("java.lang.Void").asType());
    TypeElement routine = javac.elements().getTypeElement("dev.coyield.Routine");
    Type element = body.projection().of(result).approximated();
    element = element instanceof Type.Intersection both ? both.parts().get(0) : element;
    return new Head(
        Blocks.kindOf(block, javac),
        javac.types().getDeclaredType(routine, result),
        Type.of(javac.nameOf(routine), element),
        element,
        typeParameters,
        self,
        parameters,
        prologue);
  }

  /**
   * What the factory of a block of this member takes. Directly in a coroutine, the machine reaches
   * the enclosing instances through {@code self}, as that of the coroutine does.
   */
  public static Captured capturesOf(TreePath block, ScratchMethod member, Javac javac) {
    Captured all = Captured.ofBlock(block, member.layout(), javac);
    return member.user().isCoroutine() && !Javac.isLocal(javac.classAround(block))
        ? new Captured(all.instances().stream().limit(1).toList(), all.variables(), all.constants())
        : all;
  }
}
