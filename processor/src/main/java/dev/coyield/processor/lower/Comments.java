package dev.coyield.processor.lower;

import dev.coyield.processor.tree.Code;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;

/** Makes comments that repeat a little of the user's code, where lowering has moved that away. */
final class Comments {
  private Comments() {}

  static Stmt quoting(Code code) {
    StringBuilder text = new StringBuilder("// ");
    for (Part part : code.parts()) {
      if (part instanceof Part.Text plain) {
        text.append(plain.text());
      } else if (part instanceof Part.TypeUse use) {
        text.append(shortName(use.type()));
      } else if (part instanceof Part.Use use) {
        text.append(use.variable().name());
      } else if (part instanceof Part.Binding binding) {
        text.append(binding.variable().name());
      }
    }
    // A line break would end the comment, even one that is written as a Unicode escape.
    return new Stmt.Comment(text.toString().replaceAll("(\\s|\\\\u+000[aAdD])+", " "));
  }

  private static String shortName(Type type) {
    if (type instanceof Type.Declared declared) {
      return declared.name().simpleName();
    }
    return type instanceof Type.Local local ? local.name() : "...";
  }
}
