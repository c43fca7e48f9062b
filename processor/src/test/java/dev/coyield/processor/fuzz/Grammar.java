package dev.coyield.processor.fuzz;

import java.util.List;

/**
 * Templates for expressions, each of exactly the type that it is listed under. The holes are:
 *
 * <ul>
 *   <li>{@code $T}: an expression of type T;
 *   <li>{@code #T}: the same, in parentheses if it needs them;
 *   <li>{@code %T}: an operand of type T or of its box, often an await;
 *   <li>{@code @T}: a variable, field or array element of type T.
 * </ul>
 *
 * <p>In place of T, {@code num} is any numeric type and {@code any} any printable one. The variable
 * {@code t} is the {@link Probe}.
 */
final class Grammar {
  static final List<String> STATEMENTS =
      lines(
          """
          t.log($any);
          t.log($any, $any, $any);
          t.see($any);
          t.see($num);
          t.risk();
          @int += %num;
          @int -= %int;
          @int++;
          --@Integer;
          @Integer *= %int;
          @Integer = %int;
          @byte += %num;
          @char ^= %int;
          @long <<= %int;
          @double /= %num;
          @boolean |= %boolean;
          @Boolean &= %boolean;
          @Byte++;
          @Character--;
          @Object = $any;
          @String += %num;
          @String += t.cut($String);
          @String += Co.await(t.later(t.cut($String)));
          @int = @int = %int;
          new Node(%int, $Node);
          #Node.add(%int);
          t.log(#IntSupplier.getAsInt());
          @IntSupplier = %boolean ? () -> 1 : #IntSupplier;
          assert t.usually(%boolean);
          assert %boolean || t.usually(false) : $any;
          assert Co.await(t.later(t.usually(%boolean))) : Co.await(t.later($any));
          ;
          """);

  private Grammar() {}

  static List<String> expressions(Type type) {
    return lines(
        switch (type) {
          case INT ->
              """
              %int + %int
              %int - %int - %int
              %int + %int * %int
              %int / t.divisor(%int) + %int
              %int % t.divisor(%int)
              %int << %long
              %byte & %char | %int
              -%int
              ~%byte
              (int) #double
              (int) #Integer
              +(%boolean ? %int : %int)
              +(%boolean ? %char : %byte)
              @int++
              --@int
              @int += %num
              @int *= %int
              @int >>>= %int
              @int++ + %int + @int--
              @int
              #int[].length
              #Node.add(%int)
              #Node.add(%int) + #Node.value
              #String.indexOf(%char + 0, %int)
              #IntSupplier.getAsInt()
              #Color.ordinal()
              t.code($Throwable)
              t.sum()
              t.sum(%int, %byte, %char)
              t.sum($int[])
              t.choose(#int, #long) + t.choose(#Integer, #any)
              t.choose(#num, #Long)
              t.apply(value -> value + 1, %int)
              t.apply(Math::abs, %int)
              t.apply(#Node::add, %int)
              t.orNull(t).negate(%int)
              Math.max(+%int, +%int)
              twice(%int)
              tally(%int, %int)
              inherited(%int)
              own(%int)
              %int + rank
              t.<Cargo>cargo(%int).intValue()
              t.choose(t.<Cargo>cargo(%int), #String)
              Vault.open(Vault.seal(%int), %int)
              Vault.open(Vault.seals(%int), %int)
              new Inner(%int).read()
              owner(%int).new Inner(%int).read()
              (new int[t.size(%int)][t.size(%int)])[1].length
              (new int[][] {{%int}, {%int, %int}})[1][0]
              """;
          case LONG ->
              """
              %long + %int
              %int * %long
              %long >> %int
              (long) #Integer
              (long) #double
              +(%boolean ? %int : #long)
              @long -= %num
              @long++
              """;
          case DOUBLE ->
              """
              %double * %num
              %int / %double
              %long + 0.1f + %double
              (double) #num
              +(%boolean ? %long : #double)
              @double += %num
              """;
          case BYTE ->
              """
              (byte) #int
              (byte) (%byte + %num)
              @byte += %num
              @byte >>>= %int
              @byte++
              %boolean ? #byte : 7
              """;
          case CHAR ->
              """
              (char) ('a' + (%int & 15))
              @char += %int
              ++@char
              %boolean ? #char : 66
              """;
          case BOOLEAN ->
              """
              %boolean && %boolean
              %boolean || %boolean
              %boolean || %boolean && %boolean
              %boolean & %boolean
              %boolean ^ %boolean
              !%boolean
              %int < %int
              %num >= %num
              #int == %int
              %long != #int
              #boolean == %boolean
              #Color == #Color
              #Node != null
              #Integer == null
              #String.equals($any)
              #Object instanceof Number
              @boolean &= %boolean
              false && %boolean
              true || %boolean
              """;
          case BOXED_INT ->
              """
              (Integer) #int
              t.orNull(%int)
              (Integer) (t.usually(false) ? #Integer : null)
              (Integer) (t.usually(%boolean) ? #int : null)
              @Integer += %int
              @Integer++
              --@Integer
              @Integer = $int
              List.of(%int, %int).get(%int & 1)
              """;
          case BOXED_LONG -> "(Long) #long\nt.orNull(%long)\n@Long += %int\n@Long--";
          case BOXED_DOUBLE -> "(Double) #double\n@Double *= %num";
          case BOXED_BYTE -> "(Byte) #byte\n@Byte++\n@Byte = 5";
          case BOXED_CHAR -> "(Character) #char\nt.orNull(%char)\n++@Character";
          case BOXED_BOOLEAN -> "(Boolean) #boolean\nt.orNull(%boolean)\n@Boolean ^= %boolean";
          // t.cut keeps a string from doubling in a loop.
          case STRING ->
              """
              t.cut(#String + #any)
              t.cut(#any + #String + #any)
              t.cut(%num + %num + #String + %num + %num)
              t.cut(#String + (%boolean ? %num : %num))
              t.cut(#String + null + %char)
              t.cut(#String.concat($String))
              t.orNull($String)
              @String += %num
              String.valueOf($char)
              #Color.name()
              (String) t.either($String, $Object)
              """;
          case OBJECT ->
              """
              (Object) #any
              (Object) (%boolean ? %num : %num)
              (Object) (%boolean ? %any : %any)
              (Object) (%boolean ? %num : %boolean ? null : %num)
              t.identity(%boolean ? %num : %num)
              t.identity(%boolean ? %char : 0)
              t.identity(new Pair($any, $any))
              t.identity(new Pair(new Pair($int, $String), $Object))
              """;
          case COLOR -> "Color.values()[t.index(%int)]\nt.orNull($Color)";
          case NODE -> "new Node(%int)\nnew Node(%int, $Node)\nt.orNull($Node)\n#Node.last()";
          case INTS -> "new int[] {%int, %byte, %int}\nnew int[t.size(%int)]\nt.orNull($int[])";
          case BOXES -> "new Integer[] {%int, $Integer, %int}\n#Integer[].clone()";
          case SUPPLIER -> "(IntSupplier) #Node::read\nt.supplier(#String::length)";
          case THROWABLE -> "(Throwable) new Blue(%int)";
        });
  }

  /** Templates for variables other than locals and the owner's field of that type. */
  static List<String> places(Type type) {
    return lines(
        switch (type) {
          case INT ->
              """
              #int[][t.index(%int)]
              #int[][%int & 1]
              #int[][Co.await(t.later(t.index(%int)))]
              #Node.value
              Home.shared
              owner(%int).shared
              """;
          case BOXED_INT -> "#Integer[][t.index(%int)]\n#Integer[][%int & 1]";
          // The array may be a String[], which refuses most values.
          case OBJECT -> "t.objects()[t.index(%int)]";
          default -> "";
        });
  }

  /** Statements that use the variable VAR around CHANGE, an expression that assigns it. */
  static List<String> changes(Type type) {
    return lines(
        "t.log(VAR, CHANGE, VAR);\n"
            + switch (type) {
              case STRING -> "t.log(VAR += t.cut(CHANGE));\nt.log(VAR + CHANGE);";
              case NODE ->
                  "t.log(VAR.add(CHANGE.value), VAR.value);\nt.log(VAR.value += CHANGE.add(1));";
              case INTS ->
                  "t.log(VAR, VAR[0] = CHANGE[1], VAR);\nt.log(VAR[CHANGE.length - 1]++, VAR);";
              default -> "t.log(VAR += CHANGE);\nt.log(VAR - CHANGE);\nt.log(VAR++ * CHANGE, VAR);";
            });
  }

  private static List<String> lines(String text) {
    return text.lines().toList();
  }
}
