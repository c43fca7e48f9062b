package dev.coyield.processor.analyse;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * Spells names that class files allow and Java does not, so that a stub can declare them. Kotlin
 * and obfuscators write such names. No user's source can contain one, but it can reach one.
 *
 * <pre>{@code
 * lib.do   →   lib.coyield$name$646f
 * }</pre>
 */
public final class LegalNames {
  private static final String PREFIX = "coyield$name$";
  private static final Pattern ESCAPED = Pattern.compile(Pattern.quote(PREFIX) + "([0-9a-f]+)");
  private static final Set<String> NOT_FOR_TYPES =
      Set.of("permits", "record", "sealed", "var", "yield");

  private LegalNames() {}

  /** The name of a variable, or of a package or one of its parts. A legal one stays as it is. */
  static String of(CharSequence name) {
    return name.isEmpty() || SourceVersion.isName(name)
        ? name.toString()
        : Stream.of(name.toString().split("\\.", -1))
            .map(part -> SourceVersion.isName(part) ? part : escaped(part))
            .collect(joining("."));
  }

  static String ofType(CharSequence name) {
    return NOT_FOR_TYPES.contains(name.toString()) ? escaped(name.toString()) : of(name);
  }

  private static String escaped(String name) {
    return PREFIX + HexFormat.of().formatHex(name.getBytes(StandardCharsets.UTF_8));
  }

  /** Whether some part of a qualified name is not the real one. */
  public static boolean isEscaped(String name) {
    return name.contains(PREFIX);
  }

  /** The name as class files have it. */
  public static String real(String name) {
    return isEscaped(name)
        ? ESCAPED.matcher(name).replaceAll(part -> Matcher.quoteReplacement(decoded(part.group(1))))
        : name;
  }

  private static String decoded(String hex) {
    return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
  }
}
