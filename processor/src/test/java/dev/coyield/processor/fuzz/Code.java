package dev.coyield.processor.fuzz;

/** Statements, one a line and not indented, and whether they can complete normally (JLS 14.22). */
record Code(String text, boolean completes) {
  static final Code EMPTY = new Code("", true);

  static Code of(String text) {
    return new Code(text + "\n", true);
  }

  static Code abrupt(String text) {
    return new Code(text + "\n", false);
  }

  /** Appends statements, unless they would be unreachable. */
  Code then(Code next) {
    return completes ? new Code(text + next.text, next.completes) : this;
  }

  /** These statements as a block, with no line break after it. */
  String braced() {
    return "{\n" + text + "}";
  }
}
