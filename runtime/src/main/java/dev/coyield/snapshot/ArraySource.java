package dev.coyield.snapshot;

import static dev.coyield.snapshot.Damage.check;

import dev.coyield.spi.save.SaveProblem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an array of numbers and an array of objects side by side, as both formats store them. */
final class ArraySource implements Source {
  private final long[] numbers;
  private final @Nullable Object[] objects;
  private int numbersRead;
  private int objectsRead;

  ArraySource(long[] numbers, @Nullable Object[] objects, int firstObject) throws SaveProblem {
    check(
        numbers.length > 0 && numbers[numbers.length - 1] == ArraySink.checksum(numbers),
        "its checksum");
    this.numbers = numbers;
    this.objects = objects;
    this.objectsRead = firstObject;
  }

  @Override
  public int remaining() {
    return numbers.length - 1 - numbersRead + objects.length - objectsRead;
  }

  @Override
  public long number() throws SaveProblem {
    check(numbersRead < numbers.length - 1, "its length");
    return numbers[numbersRead++];
  }

  @Override
  public double real() throws SaveProblem {
    return Double.longBitsToDouble(number());
  }

  @Nullable Object object() throws SaveProblem {
    check(objectsRead < objects.length, "its length");
    return objects[objectsRead++];
  }

  @Override
  public @Nullable Object value(List<Item> items) throws SaveProblem {
    long expected = number();
    if (expected >= ArraySink.NULL) {
      check(expected < items.size(), "an index");
      return expected == ArraySink.NULL ? null : items.get((int) expected);
    }
    Object value = object();
    long actual = ArraySink.fingerprint(value, ArraySink.isBlock(expected));
    if (value != null && (ArraySink.kindOf(expected) == 0 || actual == expected)) {
      return value;
    }
    check(value == null || ArraySink.kindOf(actual) != ArraySink.kindOf(expected), "a saved value");
    // That may be an id's doing, so it makes only the jobs that need the value misfits.
    Item stranger = new Item(Tag.ID, null, null, Item.NO_VALUES);
    stranger.problem =
        "A value came back as "
            + (value == null ? "null" : "a " + value.getClass().getName())
            + ". Give each id back an object of the class that it had.";
    return stranger;
  }
}
