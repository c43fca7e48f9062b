package dev.coyield.snapshot;

import static dev.coyield.snapshot.Damage.check;

import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteSink} wrote. It looks at nothing more until the checksum is right. */
final class ByteSource implements Source {
  private final byte[] bytes;
  private final List<String> texts = new ArrayList<>();
  private int position;
  private int end;

  ByteSource(byte[] bytes) throws SaveProblem {
    this.bytes = bytes;
    end = bytes.length;
    if (end < Integer.BYTES || fixed(Integer.BYTES) != ByteSink.MARK) {
      throw new SaveProblem(
          "These bytes are damaged, or are no snapshot. Pass what Snapshot.toBytes returned.");
    }
    long version = number();
    Format.checkIsKnown(version);
    int start = position;
    check(version == Format.VERSION && remaining() >= Integer.BYTES, "its beginning");
    position = end - Integer.BYTES;
    check(ByteSink.checksum(bytes, position) == (int) fixed(Integer.BYTES), "its checksum");
    position = start;
    end -= Integer.BYTES;
  }

  @Override
  public int remaining() {
    return end - position;
  }

  @Override
  public long number() throws SaveProblem {
    long folded = unsigned();
    return (folded >>> 1) ^ -(folded & 1);
  }

  @Override
  public double real() throws SaveProblem {
    return Double.longBitsToDouble(fixed(Long.BYTES));
  }

  @Override
  public @Nullable Object value(List<Item> items) throws SaveProblem {
    return switch (next()) {
      case ByteSink.NULL -> null;
      case ByteSink.FALSE -> false;
      case ByteSink.TRUE -> true;
      case ByteSink.BYTE -> Byte.valueOf((byte) number());
      case ByteSink.SHORT -> Short.valueOf((short) number());
      case ByteSink.CHAR -> Character.valueOf((char) number());
      case ByteSink.INT -> Integer.valueOf((int) number());
      case ByteSink.LONG -> Long.valueOf(number());
      case ByteSink.FLOAT -> Float.valueOf(Float.intBitsToFloat((int) fixed(Integer.BYTES)));
      case ByteSink.DOUBLE -> Double.valueOf(real());
      case ByteSink.TEXT -> text();
      case ByteSink.EARLIER_TEXT -> texts.get(index(0, texts.size()));
      case ByteSink.LINK -> items.get(index(0, items.size()));
      default -> throw Damage.of("a value");
    };
  }

  private String text() throws SaveProblem {
    char[] letters = new char[count()];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = (char) unsigned();
    }
    String text = new String(letters);
    texts.add(text);
    return text;
  }

  private long unsigned() throws SaveProblem {
    byte first = next();
    return first >= 0 ? first : rest(first & 0x7F);
  }

  private long rest(long lowest) throws SaveProblem {
    long number = lowest;
    for (int shift = 7; shift < Long.SIZE; shift += 7) {
      byte next = next();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw Damage.of("a number");
  }

  private long fixed(int length) throws SaveProblem {
    long bits = 0;
    for (int i = 0; i < length; i++) {
      bits = (bits << Byte.SIZE) | (next() & 0xFF);
    }
    return bits;
  }

  private byte next() throws SaveProblem {
    check(position < end, "its length");
    return bytes[position++];
  }
}
