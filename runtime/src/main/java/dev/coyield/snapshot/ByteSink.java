package dev.coyield.snapshot;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes the bytes of {@code toBytes}: a mark, the format, what {@link Layout} gives, a checksum.
 */
final class ByteSink implements Sink {
  /** The letters {@code CoYd}. */
  static final int MARK = 0x436F5964;

  // The byte with which a value begins.
  static final byte NULL = 0;
  static final byte FALSE = 1;
  static final byte TRUE = 2;
  static final byte BYTE = 3;
  static final byte SHORT = 4;
  static final byte CHAR = 5;
  static final byte INT = 6;
  static final byte LONG = 7;
  static final byte FLOAT = 8;
  static final byte DOUBLE = 9;
  static final byte TEXT = 10;
  static final byte EARLIER_TEXT = 11;
  static final byte LINK = 12;

  private static final int LONGEST_NUMBER = 10;
  private static final int BYTES_FOR_AN_ITEM = 64;

  private final Map<String, Integer> texts;
  private byte[] bytes;
  private int size;

  ByteSink(int items) {
    texts = new HashMap<>(2 * items);
    bytes = new byte[BYTES_FOR_AN_ITEM * items + LONGEST_NUMBER];
    fixed(MARK, Integer.BYTES);
    number(Format.VERSION);
  }

  byte[] finish() {
    fixed(checksum(bytes, size), Integer.BYTES);
    return Arrays.copyOf(bytes, size);
  }

  static int checksum(byte[] bytes, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, length);
    return (int) sum.getValue();
  }

  @Override
  public void number(long number) {
    unsigned((number << 1) ^ (number >> (Long.SIZE - 1)));
  }

  @Override
  public void real(double number) {
    fixed(Double.doubleToRawLongBits(number), Long.BYTES);
  }

  @Override
  public void value(@Nullable Object value) {
    if (value == null) {
      kind(NULL);
    } else if (value instanceof Item link) {
      numbered(LINK, link.index);
    } else if (value instanceof String text) {
      text(text);
    } else if (value instanceof Integer number) {
      numbered(INT, number);
    } else if (value instanceof Double number) {
      kind(DOUBLE);
      real(number);
    } else if (value instanceof Boolean flag) {
      kind(flag ? TRUE : FALSE);
    } else if (value instanceof Long number) {
      numbered(LONG, number);
    } else if (value instanceof Float number) {
      kind(FLOAT);
      fixed(Float.floatToRawIntBits(number), Integer.BYTES);
    } else if (value instanceof Character letter) {
      numbered(CHAR, letter);
    } else if (value instanceof Short number) {
      numbered(SHORT, number);
    } else {
      numbered(BYTE, (Byte) value);
    }
  }

  /** It writes the chars, since a string need not be valid Unicode. */
  private void text(String text) {
    Integer earlier = texts.putIfAbsent(text, texts.size());
    if (earlier != null) {
      numbered(EARLIER_TEXT, earlier);
      return;
    }

    numbered(TEXT, text.length());
    for (int i = 0; i < text.length(); i++) {
      unsigned(text.charAt(i));
    }
  }

  private void numbered(byte kind, long number) {
    kind(kind);
    number(number);
  }

  private void kind(byte kind) {
    makeRoom();
    bytes[size++] = kind;
  }

  /** Seven bits to a byte, the lowest first. The eighth says that more follow. */
  private void unsigned(long number) {
    makeRoom();
    long rest = number;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  /** The highest byte first. */
  private void fixed(long bits, int length) {
    makeRoom();
    for (int i = length - 1; i >= 0; i--) {
      bytes[size++] = (byte) (bits >>> (i * Byte.SIZE));
    }
  }

  private void makeRoom() {
    if (bytes.length - size < LONGEST_NUMBER) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
  }
}
