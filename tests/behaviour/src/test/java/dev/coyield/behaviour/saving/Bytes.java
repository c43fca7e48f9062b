package dev.coyield.behaviour.saving;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Edits what {@code toBytes} wrote, and makes its checksum right again. */
final class Bytes {
  private Bytes() {}

  static byte[] replace(byte[] bytes, String text, String other) {
    String whole = new String(bytes, ISO_8859_1);
    if (!whole.contains(text)) {
      throw new AssertionError("The save has no " + text + ".");
    }
    return sealed(whole.replace(text, other).getBytes(ISO_8859_1));
  }

  static byte[] sealed(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes, 0, bytes.length - Integer.BYTES);
    return ByteBuffer.wrap(bytes)
        .putInt(bytes.length - Integer.BYTES, (int) sum.getValue())
        .array();
  }
}
