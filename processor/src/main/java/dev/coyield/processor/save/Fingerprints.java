package dev.coyield.processor.save;

import static java.nio.charset.StandardCharsets.UTF_16BE;

import com.sun.source.tree.Tree;
import dev.coyield.processor.analyse.ScratchSource;
import dev.coyield.processor.bind.Body;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hashes the user's text without its comments and layout. Saves of format 1 hold these hashes, so
 * they must never change, and cannot rest on how one JDK prints a tree.
 *
 * <pre>{@code
 * Wait.seconds( // on foot   →  Wait . seconds ( 1 )   →  the first 64 bits of its SHA-256
 *     1)
 * }</pre>
 */
final class Fingerprints {
  private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\(?:\\\\|u+(\\p{XDigit}{4}))");

  /** {@code >} stands alone, so that {@code >>} and {@code > >} close type arguments alike. */
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<comment>//[^\\r\\n]*+|/\\*.*?\\*/)",
              "\"\"\"[^\\r\\n]*+(?:\\r\\n|\\r|\\n)(?<block>(?:[^\\\\\"]++|\\\\.|\"(?!\"\"))*+)\"\"\"",
              "\"(?:[^\\\\\"]++|\\\\.)*+\"",
              "'(?:[^\\\\']++|\\\\.)*+'",
              "\\p{javaJavaIdentifierPart}++",
              "\\+\\+|--|&&|\\|\\||\\S"),
          Pattern.DOTALL);

  private final Body body;
  private final IdentityHashMap<Tree, String> known = new IdentityHashMap<>();

  Fingerprints(Body body) {
    this.body = body;
  }

  String of(Tree tree) {
    return known.computeIfAbsent(tree, key -> between(body.start(tree), body.end(tree)));
  }

  /** The hash of a stretch of the scratch source, less what was added to the user's text. */
  String between(int start, int end) {
    String text = body.method().source().getCharContent(true).subSequence(start, end).toString();
    return ofText(
        text.replaceFirst("^\\{[^;]*? " + Pattern.quote(ScratchSource.ELEMENT) + " = null;", "{")
            .replace(ScratchSource.ELEMENT + "[0] = ", ""));
  }

  static String ofText(String source) {
    StringJoiner tokens = new StringJoiner(" ");
    Matcher token = TOKEN.matcher(unescape(source));
    while (token.find()) {
      String block = token.group("block");
      if (block != null) {
        tokens.add("\"\"\"" + block.stripIndent() + "\"\"\"");
      } else if (token.group("comment") == null) {
        tokens.add(token.group());
      }
    }
    return hash(tokens.toString());
  }

  /** One hash for several, or the empty string for none. */
  static String ofAll(List<String> hashes) {
    return hashes.size() < 2 ? String.join("", hashes) : hash(String.join(" ", hashes));
  }

  private static String unescape(String source) {
    return UNICODE_ESCAPE
        .matcher(source)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group()
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_16BE));
      return HexFormat.of().formatHex(digest, 0, 8);
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every JDK has SHA-256", e);
    }
  }
}
