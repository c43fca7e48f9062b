package dev.coyield.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Lints;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.MachineFile;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Outline;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import org.jspecify.annotations.Nullable;

/**
 * Collects the warnings that one generated file has to suppress: those of the user's code, of which
 * javac has spoken once already, and those of what lowering and the stand-ins add.
 */
final class Suppressions {
  /** IDEs and Eclipse's compiler take this for all of their own warnings. javac ignores it. */
  private static final String ALL = "all";

  /** What javac knows. Any other name that the user suppresses is some other tool's. */
  private static final Set<String> OF_JAVAC =
      Set.of(
          """
          auxiliaryclass cast dangling-doc-comments dep-ann deprecation divzero empty fallthrough \
          finally identity lossy-conversions overloads overrides preview rawtypes removal \
          restricted serial static strictfp synchronization try unchecked varargs\
          """
              .split(" "));

  private final MachineFile file;
  private final Lints lints;
  private final Set<String> needed = new TreeSet<>();

  /** The two parts before the one that is being visited. */
  private @Nullable Part last;

  private @Nullable Part lastButOne;

  Suppressions(MachineFile file, Lints lints) {
    this.file = file;
    this.lints = lints;
    lints.ofUsersCode().stream().filter(OF_JAVAC::contains).forEach(needed::add);
    file.functions().forEach(this::addSignature);
    file.standIns().values().forEach(this::addStandIn);
  }

  void addMachine(Machine machine) {
    Method method = machine.method();
    method.typeParameters().forEach(parameter -> parameter.bounds().forEach(this::addDeclared));
    addDeclared(method.returnType());
    machine.fields().forEach(field -> addDeclared(field.type()));
    if (machine.savePlan() != null) {
      // Loading casts what was saved, and a saved lambda's wrapper implements the user's interface.
      needed.addAll(List.of("cast", "overrides", "rawtypes", "serial", "unchecked"));
    }
    Rewriter.visit(machine.body(), this::addStatement, this::addPart);
  }

  private void addStatement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      addDeclared(declare.variable().type());
    } else if (statement instanceof Stmt.Comment comment) {
      addText(comment.text());
    } else if (statement instanceof Stmt.Switch choice && mayFallThrough(choice)) {
      needed.add("fallthrough");
    }
  }

  private static boolean mayFallThrough(Stmt.Switch choice) {
    return !choice.arrows()
        && choice.cases().stream()
            .anyMatch(arm -> arm.body().statements().contains(Stmt.Comment.FALL_THROUGH));
  }

  private void addPart(Part part) {
    if (part instanceof Part.Text text) {
      addText(text.text());
      if (last instanceof Part.TypeUse use && lastButOne instanceof Part.Text before) {
        addTypeBetween(before.text(), use.type(), text.text());
      }
    }
    lastButOne = last;
    last = part;
  }

  /** A generated cast is a type between brackets. It may be needless, as it is there for typing. */
  private void addTypeBetween(String before, Type type, String after) {
    if (before.endsWith("(") && after.startsWith(")")) {
      needed.add("cast");
      addDeclared(type);
      if (type.flatten().anyMatch(Suppressions::hasArguments)) {
        needed.add("unchecked");
      }
    } else if (before.endsWith("<") && after.startsWith(">")) {
      addDeclared(type);
    }
  }

  private static boolean hasArguments(Type type) {
    return type instanceof Type.Parameter
        || ((type instanceof Type.Declared || type instanceof Type.Local)
            && !type.parts().isEmpty());
  }

  private void addText(String text) {
    if (text.contains("/**") || text.contains("///")) {
      needed.add("dangling-doc-comments");
    }
  }

  /** Adds what a type draws that is written out whole. */
  private void addDeclared(Type type) {
    if (type instanceof Type.Declared declared
        && declared.arguments().isEmpty()
        && isGeneric(declared.name())) {
      needed.addAll(List.of("rawtypes", "unchecked"));
    }
    type.parts().forEach(this::addDeclared);
  }

  private boolean liesInAGenericClass(Type type) {
    ClassRef name =
        type instanceof Type.Declared declared && declared.outer() == null ? declared.name() : null;
    while (name != null && name.names().size() > 1) {
      name = name.enclosing();
      if (isGeneric(name)) {
        return true;
      }
    }
    return type instanceof Type.Array array && liesInAGenericClass(array.component());
  }

  private boolean isGeneric(ClassRef name) {
    Outline standIn = file.standIns().get(name);
    return standIn == null ? lints.isGeneric(name) : !standIn.typeParameters().isEmpty();
  }

  /** A stand-in repeats a class of the user's, without the annotations that excused it there. */
  private void addStandIn(Outline outline) {
    outline.typeParameters().forEach(parameter -> parameter.bounds().forEach(this::addDeclared));
    for (Outline.Field field : outline.fields()) {
      addDeclared(field.type());
      Stream.ofNullable(field.value()).forEach(value -> value.parts().forEach(this::addPart));
    }
    outline.interfaces().forEach(this::addDeclared);
    if (outline.recordHeader() != null) {
      addSignature(outline.recordHeader());
    }
    Set<String> names = new HashSet<>();
    for (Outline.Signature signature : outline.methods()) {
      addSignature(signature);
      if (signature.returnType() != null && !names.add(signature.name())) {
        needed.add("overloads");
      }
    }
    boolean hasSuperclass =
        outline.superclass() != null && !outline.superclass().equals(KnownTypes.OBJECT);
    if (hasSuperclass || !outline.interfaces().isEmpty()) {
      Stream.ofNullable(outline.superclass()).forEach(this::addDeclared);
      needed.addAll(
          List.of(
              "deprecation", "overloads", "overrides", "removal", "serial", "try", "unchecked"));
    } else if (names.contains("equals") && outline.kind() == ElementKind.CLASS) {
      needed.add("overrides");
    }
  }

  private void addSignature(Outline.Signature signature) {
    signature.typeParameters().forEach(parameter -> parameter.bounds().forEach(this::addDeclared));
    signature.parameters().forEach(parameter -> addDeclared(parameter.type()));
    // A shadow takes its captures erased, and then the inner class of a generic one is raw too.
    if (signature.returnType() == null
        && signature.parameters().stream().anyMatch(each -> liesInAGenericClass(each.type()))) {
      needed.add("rawtypes");
    }
    Stream.ofNullable(signature.returnType()).forEach(this::addDeclared);
    if (signature.delegation() != null) {
      signature.delegation().parts().forEach(this::addPart);
    }
    if (signature.varargs()) {
      needed.add("unchecked");
    }
  }

  /** The annotation, for a file that names these classes. */
  AnnotationSpec annotation(Set<ClassRef> named) {
    for (ClassRef name : named) {
      if (!name.topLevel().equals(file.name())) {
        needed.addAll(lints.ofNaming(name));
      }
    }
    String values =
        Stream.concat(Stream.of(ALL), needed.stream())
            .map(lint -> '"' + lint + '"')
            .collect(Collectors.joining(",$W"));
    return AnnotationSpec.builder(SuppressWarnings.class)
        .addMember("value", needed.isEmpty() ? values : "{" + values + "}")
        .build();
  }
}
