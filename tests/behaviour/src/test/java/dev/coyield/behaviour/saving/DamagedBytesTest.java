package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.coyield.SaveIds;
import dev.coyield.Scheduler;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/**
 * Damages, cuts and inflates saves, in a JVM with little memory. Half of them get a checksum that
 * is right, as a faulty writer would give them, so that the checks behind it are reached too.
 */
final class DamagedBytesTest {
  /** The largest int, the largest long and a million, as the format writes them. */
  private static final byte[][] HUGE = {
    {-2, -1, -1, -1, 15}, {-2, -1, -1, -1, -1, -1, -1, -1, -1, 1}, {-128, -119, 122}
  };

  @Test
  void fromBytesThrowsOnlySnapshotExceptionAndStaysSmall() throws Exception {
    String output =
        ChildJvm.run(
            DamagedBytesTest.class,
            "-Xmx24m",
            "-Xss256k",
            "-Dfuzz.seed=" + Long.getLong("fuzz.seed", 1),
            "-Dfuzz.count=" + Integer.getInteger("fuzz.count", 6000));
    assertWithMessage(output).that(output).matches("[1-9]\\d+ refused, [1-9]\\d+ read\\s*");
  }

  @Test
  void aNewerFormatSaysSo() {
    byte[] bytes = new Scheduler().newScope().snapshot().toBytes(new SaveIds());
    bytes[Integer.BYTES] = 2 * 3; // A number is stored doubled.
    assertThat(
            assertThrows(SnapshotException.class, () -> Snapshot.fromBytes(bytes, new SaveIds())))
        .hasMessageThat()
        .contains("has format 3");
  }

  public static void main(String[] args) {
    StoredSiege siege = StoredSiege.begin(new Scheduler());
    StoredGame game = StoredGame.begin(new Scheduler());
    byte[][] saves = {
      siege.snapshot.toBytes(siege.ids()), game.snapshot.toBytes(StoredSavesTest.idsOf(game))
    };
    SplittableRandom random = new SplittableRandom(Long.getLong("fuzz.seed"));
    int refused = 0;
    int read = 0;
    for (int round = 0; round < Integer.getInteger("fuzz.count"); round++) {
      byte[] whole = saves[round % 2];
      byte[] bytes = damaged(whole, random);
      boolean sealed = random.nextBoolean() && bytes.length >= Integer.BYTES;
      SaveIds ids =
          round % 2 == 0 ? new StoredSiege().ids() : StoredSavesTest.idsOf(new StoredGame());
      try {
        Snapshot.fromBytes(sealed ? Bytes.sealed(bytes) : bytes, ids);
        if (!sealed && !Arrays.equals(bytes, whole)) {
          throw new AssertionError("Damage was not noticed.");
        }
        read++;
      } catch (SnapshotException expected) {
        refused++;
      } catch (RuntimeException | Error wrong) {
        throw new AssertionError("Round " + round, wrong);
      }
    }
    System.out.println(refused + " refused, " + read + " read");
  }

  private static byte[] damaged(byte[] whole, SplittableRandom random) {
    int place = placeIn(whole, random);
    int length = Math.min(random.nextInt(1, 9), whole.length - place);
    byte[] noise = new byte[length];
    random.nextBytes(noise);
    return switch (random.nextInt(7)) {
      case 0 -> Arrays.copyOf(whole, place);
      case 1 -> spliced(whole, place, length, new byte[0]);
      case 2 -> spliced(whole, place, random.nextInt(length + 1), noise);
      case 3 -> spliced(whole, place, 1, HUGE[random.nextInt(HUGE.length)]);
      case 4 -> spliced(whole, place, 1, new byte[] {(byte) random.nextInt(48)});
      case 5 -> spliced(whole, place, 1, new byte[] {(byte) (whole[place] + 2)});
      default ->
          spliced(whole, place, 1, new byte[] {(byte) (whole[place] ^ 1 << random.nextInt(8))});
    };
  }

  /** Most of a small save is text, so it takes a letter only after a few tries. */
  private static int placeIn(byte[] bytes, SplittableRandom random) {
    int place = random.nextInt(bytes.length);
    for (int tries = 0; tries < 6 && bytes[place] >= ' '; tries++) {
      place = random.nextInt(bytes.length);
    }
    return place;
  }

  private static byte[] spliced(byte[] bytes, int place, int removed, byte[] added) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, place);
    out.writeBytes(added);
    out.write(bytes, place + removed, bytes.length - place - removed);
    return out.toByteArray();
  }
}
