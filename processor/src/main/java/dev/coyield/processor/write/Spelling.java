package dev.coyield.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.TypeParameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** Spells types and users' text for JavaPoet, and remembers which classes were named. */
final class Spelling {
  private final String packageName;
  private final Set<String> shadowing;
  private final Map<ClassRef, ClassName> named = new LinkedHashMap<>();

  Spelling(String packageName, Set<String> shadowing) {
    this.packageName = packageName;
    this.shadowing = shadowing;
  }

  Set<ClassRef> named() {
    return named.keySet();
  }

  static ClassName className(ClassRef name) {
    List<String> names = name.names();
    return ClassName.get(
        name.packageName(), names.get(0), names.subList(1, names.size()).toArray(String[]::new));
  }

  private ClassName use(ClassRef name) {
    return named.computeIfAbsent(name, Spelling::className);
  }

  ClassName spi(String simpleName) {
    String below =
        switch (simpleName) {
          case "Origin", "Machines" -> ".machine";
          case "SavePoints", "SavedLambda" -> ".save";
          default -> "";
        };
    return ClassName.get("dev.coyield.spi" + below, simpleName);
  }

  /** A type in a declaration of the generated class. */
  TypeName typeName(Type type) {
    if (type instanceof Type.Primitive primitive) {
      return primitive(primitive.keyword());
    } else if (type instanceof Type.Array array) {
      return ArrayTypeName.of(typeName(array.component()));
    } else if (type instanceof Type.Parameter parameter) {
      return TypeVariableName.get(parameter.name());
    } else if (type instanceof Type.Wildcard wildcard) {
      return wildcard.lower() != null
          ? WildcardTypeName.supertypeOf(typeName(wildcard.lower()))
          : WildcardTypeName.subtypeOf(
              typeName(wildcard.upper() == null ? KnownTypes.OBJECT : wildcard.upper()));
    } else if (type instanceof Type.Declared declared) {
      ClassName raw = use(declared.name());
      List<TypeName> arguments = declared.arguments().stream().map(this::typeName).toList();
      if (declared.outer() != null) {
        return ((ParameterizedTypeName) typeName(declared.outer()))
            .nestedClass(declared.name().simpleName(), arguments);
      }
      return arguments.isEmpty()
          ? raw
          : ParameterizedTypeName.get(raw, arguments.toArray(TypeName[]::new));
    }
    throw new IllegalArgumentException("No declaration can name " + type);
  }

  private static TypeName primitive(String keyword) {
    return switch (keyword) {
      case "void" -> TypeName.VOID;
      case "boolean" -> TypeName.BOOLEAN;
      case "byte" -> TypeName.BYTE;
      case "short" -> TypeName.SHORT;
      case "char" -> TypeName.CHAR;
      case "int" -> TypeName.INT;
      case "long" -> TypeName.LONG;
      case "float" -> TypeName.FLOAT;
      case "double" -> TypeName.DOUBLE;
      default -> throw new IllegalArgumentException(keyword);
    };
  }

  List<TypeVariableName> typeVariables(List<TypeParameter> parameters) {
    return parameters.stream()
        .map(
            parameter ->
                TypeVariableName.get(
                    parameter.name(),
                    parameter.bounds().stream().map(this::bound).toArray(TypeName[]::new)))
        .toList();
  }

  /** JavaPoet drops the bound Object, which decides the erasure of {@code Object & Comparable}. */
  private TypeName bound(Type type) {
    return type.equals(KnownTypes.OBJECT)
        ? TypeVariableName.get("java.lang.Object")
        : typeName(type);
  }

  /** A type in code, where the user's local names are in scope too. */
  CodeBlock inCode(Type type) {
    if (type instanceof Type.Declared declared) {
      ClassRef name = declared.name();
      ClassName className = use(name);
      CodeBlock raw;
      if (declared.outer() != null) {
        raw = CodeBlock.of("$L.$L", inCode(declared.outer()), name.simpleName());
      } else if (name.packageName().equals(packageName)
          && shadowing.contains(name.names().get(0))) {
        raw = CodeBlock.of("$L", name.canonicalName()); // JavaPoet never qualifies its own package.
      } else {
        raw = CodeBlock.of("$T", className);
      }
      return withArguments(raw, declared.arguments());
    } else if (type instanceof Type.Local local) {
      CodeBlock raw =
          local.outer() == null
              ? CodeBlock.of("$L", local.name())
              : CodeBlock.of("$L.$L", inCode(local.outer()), local.name());
      return withArguments(raw, local.arguments());
    } else if (type instanceof Type.Array array) {
      return CodeBlock.of("$L[]", inCode(array.component()));
    } else if (type instanceof Type.Wildcard wildcard) {
      String relation = wildcard.lower() == null ? "extends" : "super";
      return wildcard.parts().isEmpty()
          ? CodeBlock.of("?")
          : CodeBlock.of("? $L $L", relation, inCode(wildcard.parts().get(0)));
    } else if (type instanceof Type.Intersection || type instanceof Type.Inferred) {
      return join(type.parts(), " & ");
    }
    return CodeBlock.of("$T", typeName(type));
  }

  private CodeBlock withArguments(CodeBlock raw, List<Type> arguments) {
    return arguments.isEmpty() ? raw : CodeBlock.of("$L<$L>", raw, join(arguments, ", "));
  }

  private CodeBlock join(List<Type> types, String separator) {
    return CodeBlock.join(types.stream().map(this::inCode).toList(), separator);
  }

  /** Escapes what JavaPoet would take for a line break, and what {@link LineMarks} reserves. */
  static String protect(String text) {
    return escape(text, c -> c != 0x85 && c != 0x2028 && c != 0x2029 && c != LineMarks.MARK);
  }

  /** Writes a Unicode escape for each character that is neither plain ASCII nor allowed. */
  static String escape(String text, IntPredicate allowed) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c == '\n' || c == '\t' || (c >= ' ' && (c <= '~' || allowed.test(c)))) {
        escaped.appendCodePoint(c);
      } else {
        for (char unit : Character.toChars(c)) {
          escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
        }
      }
    }
    return escaped.toString();
  }
}
