package dev.coyield;

import dev.coyield.snapshot.Format;
import dev.coyield.snapshot.Image;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What Kryo writes of a snapshot. Kryo calls no method of an object that it writes field by field,
 * but it does those of a collection. So this works out its elements only when they are asked for,
 * and a snapshot that is only rolled back never pays for them, nor reads any constant.
 *
 * <p>Its name is stored.
 */
final class SnapshotContents extends AbstractCollection<@Nullable Object> {
  /** Null in one that has been read. */
  final transient @Nullable Image image;

  private transient @Nullable List<@Nullable Object> elements;

  SnapshotContents(Image image) {
    this.image = image;
  }

  /** For Kryo, which then adds the elements. */
  SnapshotContents() {
    image = null;
    elements = new ArrayList<>();
  }

  private List<@Nullable Object> elements() {
    if (elements == null) {
      Image whole = Objects.requireNonNull(image);
      elements =
          Arrays.asList(
              Snapshot.orRefuse(() -> Format.toObjects(whole, true, SnapshotTypes.INSTANCE)));
    }
    return elements;
  }

  @Override
  public int size() {
    return elements().size();
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    return elements().iterator();
  }

  @Override
  public boolean add(@Nullable Object element) {
    return elements().add(element);
  }
}
