package dev.coyield.snapshot;

import dev.coyield.engine.Stateful;
import dev.coyield.engine.States;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedHold;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveProblem;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of an image: an array of numbers and an array of objects, which are written side
 * by side. {@code docs/save-format.md} describes them, and {@link FormatReader} reads them.
 */
public final class Format {
  /** Rises with any change to what is stored. Every later release must read every earlier one. */
  public static final int VERSION = 1;

  /** What a fiber may wait for. The index is stored. */
  static final byte[] WAITS = {
    States.FRAMES, States.GAME_TIME, States.REAL_TIME, States.POLLED, States.QUEUED, States.FORKED
  };

  static final int NUMBERS_OF_SCOPE = 6;
  static final int NUMBERS_OF_FIBER = 10;
  static final int NUMBERS_OF_HOLD = 2;
  static final int NUMBERS_OF_ITEM = 4;

  /** The two arrays. */
  public static final class Written {
    public final long[] numbers;
    public final @Nullable Object[] objects;
    private int numberCount;
    private int objectCount;

    Written(int numbers, int objects) {
      this.numbers = new long[numbers];
      this.objects = new Object[objects];
    }

    void number(long number) {
      numbers[numberCount++] = number;
    }

    void real(double number) {
      number(Double.doubleToLongBits(number));
    }

    void flag(boolean flag) {
      number(flag ? 1 : 0);
    }

    void object(@Nullable Object object) {
      objects[objectCount++] = object;
    }
  }

  private Format() {}

  public static Written write(Image image) {
    int links = 0;
    for (Item item : image.items) {
      links += item.links.length;
    }
    int scopes = image.scopes.size();
    int fibers = image.fibers.size();
    int holds = image.holds.size();
    int items = image.items.size();
    Written out =
        new Written(
            4
                + scopes * NUMBERS_OF_SCOPE
                + fibers * NUMBERS_OF_FIBER
                + holds * NUMBERS_OF_HOLD
                + items * NUMBERS_OF_ITEM
                + links
                + 1,
            scopes + fibers + 2 * holds + 2 * items);
    out.number(scopes);
    out.number(fibers);
    out.number(holds);
    out.number(items);
    for (SavedScope scope : image.scopes) {
      write(scope, out);
    }
    for (SavedFiber fiber : image.fibers) {
      write(fiber, out);
    }
    for (SavedHold hold : image.holds) {
      out.object(hold.handle);
      out.object(hold.scope);
      out.number(hold.takenIn);
      out.number(hold.taker);
    }
    for (Item item : image.items) {
      write(item, out);
    }
    out.number(checksum(out.numbers));
    return out;
  }

  private static void write(SavedScope scope, Written out) {
    out.object(scope.handle);
    out.number(scope.parent);
    out.number(scope.owner);
    out.flag(scope.pausedItself);
    out.real(scope.speed);
    out.number(scope.time);
    out.real(scope.fraction);
  }

  private static void write(SavedFiber fiber, Written out) {
    out.object(fiber.job);
    out.number(fiber.job == null ? fiber.part : Image.NONE);
    out.number(fiber.parent);
    out.flag(fiber.pausedItself);
    out.number(fiber.age);
    int wait = 0;
    while (WAITS[wait] != fiber.state) {
      wait++;
    }
    out.number(wait);
    out.real(fiber.timeLeft);
    out.number(fiber.ticket);
    out.number(fiber.firstRoutine);
    out.number(fiber.routines);
    out.number(fiber.wait);
  }

  private static void write(Item item, Written out) {
    out.object(item.hasForm() ? item.form().description() : item.object);
    out.object(item.values);
    out.number(item.role);
    out.number(item.values.length);
    out.number(fingerprint(item.values));
    out.number(item.links.length / 2);
    for (int number : item.links) {
      out.number(number);
    }
  }

  /** Reads what {@link #write} wrote, and works out which of its jobs fit today's code. */
  public static Image read(
      int version,
      long @Nullable [] numbers,
      @Nullable Object @Nullable [] objects,
      Function<String, @Nullable Stateful> blanks)
      throws SaveProblem {
    if (version > VERSION) {
      throw new SaveProblem(
          "The snapshot has format "
              + version
              + ", and this coyield-runtime reads formats up to "
              + VERSION
              + ". Load it with the release that saved it, or a newer one.");
    }
    if (version < 1
        || numbers == null
        || objects == null
        || numbers.length == 0
        || numbers[numbers.length - 1] != checksum(numbers)) {
      throw SaveProblem.damage("its checksum is wrong");
    }
    FormatReader reader = new FormatReader(numbers, objects);
    Image image = reader.read();
    new Fitter(image, reader.descriptions, blanks).fit();
    return image;
  }

  /** Covers all the numbers but the last, which is where it is stored. */
  private static long checksum(long[] numbers) {
    long sum = numbers.length;
    for (int i = 0; i < numbers.length - 1; i++) {
      sum = Long.rotateLeft(sum, 7) + numbers[i] * 0x9E3779B97F4A7C15L;
    }
    return sum;
  }

  /**
   * Covers the values that are strings or boxed primitives. The high half says where they are and
   * of what class, and the low half what they hold.
   */
  static long fingerprint(@Nullable Object[] values) {
    int classes = 0;
    int contents = 0;
    for (Object value : values) {
      int kind = plainKindOf(value);
      classes = 31 * classes + kind;
      contents = 31 * contents + (value == null || kind == 0 ? 0 : value.hashCode());
    }
    return ((long) classes << Integer.SIZE) | (contents & 0xFFFFFFFFL);
  }

  /** The classes whose hash codes are the same on every JVM each have a number. */
  private static int plainKindOf(@Nullable Object value) {
    if (value instanceof Integer) {
      return 1;
    } else if (value instanceof String) {
      return 2;
    } else if (value instanceof Long) {
      return 3;
    } else if (value instanceof Double) {
      return 4;
    } else if (value instanceof Float) {
      return 5;
    }
    return value instanceof Boolean ? 6 : 0;
  }
}
