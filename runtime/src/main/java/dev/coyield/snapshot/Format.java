package dev.coyield.snapshot;

import dev.coyield.spi.save.SaveProblem;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads images, as bytes or as objects for a serialiser. {@code docs/save-format.md}
 * describes what is stored.
 *
 * <pre>
 * writing:  Image, Flattening, Layout, Sink
 * reading:  Source, Layout or Format1, Assembly, Misfits, Image
 * </pre>
 */
public final class Format {
  /** Rises with any change to what is stored. Every later release must read every earlier one. */
  public static final int VERSION = 2;

  private Format() {}

  public static byte[] toBytes(Image image, Ids ids, ApiTypes types) throws SaveProblem {
    Flattening flat = new FlatteningForBytes(image, types, ids);
    flat.flatten();
    ByteSink out = new ByteSink(flat.items.size());
    Layout.write(flat, out);
    return out.finish();
  }

  public static Image fromBytes(byte[] bytes, Ids ids, ApiTypes types) throws SaveProblem {
    return assemble(Layout.read(new ByteSource(bytes), types), ids, types);
  }

  /**
   * Returns the objects for a serialiser to write.
   *
   * @param refusesLambdas whether the serialiser has no way to write one that is not serialisable
   */
  public static @Nullable Object[] toObjects(Image image, boolean refusesLambdas, ApiTypes types)
      throws SaveProblem {
    FlatteningForSerialisers flat = new FlatteningForSerialisers(image, types);
    flat.flatten();
    SaveProblem lambda = refusesLambdas ? flat.refusalOfFirst(Format::isPlainLambda) : null;
    if (lambda != null) {
      throw lambda;
    }
    ArraySink out = new ArraySink();
    Layout.write(flat, out);
    return out.finish();
  }

  private static boolean isPlainLambda(Object value) {
    return !(value instanceof Serializable) && Refusals.isLambda(value);
  }

  /** Says which job holds an object of a class that is not serialisable, if any does. */
  public static Optional<String> holderOf(@Nullable String className, Image image, ApiTypes types)
      throws SaveProblem {
    FlatteningForSerialisers flat = new FlatteningForSerialisers(image, types);
    flat.flatten();
    SaveProblem refusal =
        flat.refusalOfFirst(value -> value.getClass().getName().equals(className));
    return Optional.ofNullable(refusal).map(SaveProblem::getMessage);
  }

  /** Reads what a serialiser has given back, in any format. */
  public static Image fromObjects(
      int version, long @Nullable [] numbers, @Nullable Object @Nullable [] objects, ApiTypes types)
      throws SaveProblem {
    checkIsKnown(version);
    if (version == 1 && numbers != null && objects != null) {
      return assemble(new Format1(new ArraySource(numbers, objects, 0)).read(), new Ids(), types);
    }
    if (objects == null
        || objects.length < ArraySink.FIRST_OBJECT
        || objects[0] != objects[1]
        || !(objects[0] instanceof long[] stored)) {
      throw new SaveProblem(
          "The snapshot has been through a serialiser that does not keep references or classes,"
              + " such as one for JSON or Kryo with references off, or else it is damaged. Store"
              + " what toBytes returns, or call kryo.setReferences(true).");
    }
    Damage.check(version == VERSION, "its format");
    ArraySource in = new ArraySource(stored, objects, ArraySink.FIRST_OBJECT);
    return assemble(Layout.read(in, types), new Ids(), types);
  }

  static void checkIsKnown(long version) throws SaveProblem {
    if (version > VERSION) {
      throw new SaveProblem(
          "The snapshot has format "
              + version
              + ", and this coyield-runtime reads formats up to "
              + VERSION
              + ". Load it with the release that saved it, or a newer one.");
    }
  }

  private static Image assemble(Image image, Ids ids, ApiTypes types) throws SaveProblem {
    Assembly assembly = new Assembly(image, ids, types);
    assembly.makeObjects();
    new Misfits(image).find();
    assembly.keepOnlyStates();
    return image;
  }
}
