package dev.coyield.snapshot;

import static dev.coyield.snapshot.Damage.check;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedResource;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveProblem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads format 1, and gives its items the tags and heads that format 2 would have. */
final class Format1 {
  /** By their stored numbers. */
  private static final List<Tag> ROLES =
      List.of(Tag.FORMED, Tag.UNSTARTED_ROUTINE, Tag.CONTENTS, Tag.ENDED_JOB, Tag.STATE);

  /** The classes of the values that a fingerprint covers. */
  private static final List<Class<?>> PLAIN =
      List.of(Integer.class, String.class, Long.class, Double.class, Float.class, Boolean.class);

  private final ArraySource in;
  private final int scopes;
  private final int fibers;
  private final int holds;
  private final int items;
  private final Image image;

  /** The items before this one belong to the fibers that have been read. */
  private int firstFreeItem;

  Format1(ArraySource in) throws SaveProblem {
    this.in = in;
    scopes = in.count();
    fibers = in.count();
    holds = in.count();
    items = in.count();
    image = new Image(fibers, items);
  }

  Image read() throws SaveProblem {
    check(scopes > 0, "a size");
    for (int i = 0; i < items; i++) {
      image.add(Item.stored(Tag.STATE, Item.NO_VALUES));
    }
    for (int i = 0; i < scopes; i++) {
      SavedScope scope = new SavedScope(Damage.expect(in.object(), BaseScope.class, "a scope"));
      Layout.readTimeAndPlace(scope, in, i, fibers);
      image.scopes.add(scope);
    }
    for (int i = 0; i < fibers; i++) {
      image.fibers.add(readFiber(i));
    }
    for (int i = 0; i < holds; i++) {
      image.resources.add(readHold());
    }
    for (Item item : image.items.subList(0, items)) {
      readItem(item);
    }
    check(in.remaining() == 0, "its length");
    findNamedChannels();
    return image;
  }

  private SavedFiber readFiber(int index) throws SaveProblem {
    int part = in.index(Image.NONE, Integer.MAX_VALUE);
    Object job = in.object();
    check(part == Image.NONE ? job instanceof BaseJob : job == null, "a job");
    SavedFiber fiber = new SavedFiber((BaseJob) job);
    fiber.part = part;
    fiber.parent = in.index(0, job == null ? index : scopes);
    fiber.pausedItself = in.number() != 0;
    fiber.age = in.number();
    fiber.state = Layout.WAITS[in.index(0, Layout.WAITS.length)];
    fiber.timeLeft = in.time();
    fiber.ticket = in.number();
    fiber.firstRoutine = in.index(firstFreeItem, items);
    fiber.routines = in.index(1, items - fiber.firstRoutine + 1);
    int wait = in.index(Image.NONE, items);
    fiber.wait = wait == Image.NONE ? null : image.items.get(wait);
    firstFreeItem = fiber.firstRoutine + fiber.routines;
    return fiber;
  }

  private SavedResource readHold() throws SaveProblem {
    BaseHold hold = Damage.expect(in.object(), BaseHold.class, "a hold");
    Object[] scope = {in.object()};
    Item item = image.add(Item.stored(Tag.RESOURCE, scope, hold, false, "Scope.hold"));
    return new SavedResource(item, in.index(0, scopes), in.index(Image.NONE, fibers));
  }

  private void readItem(Item item) throws SaveProblem {
    Object identity = in.object();
    if (!(in.object() instanceof Object[] values) || values.getClass() != Object[].class) {
      throw Damage.of("an item");
    }
    item.tag = ROLES.get(in.index(0, ROLES.size()));
    item.head =
        item.tag.hasForm()
            ? new @Nullable Object[] {identity, null}
            : new @Nullable Object[] {identity, false, "Channel"};
    check(in.number() == values.length, "the number of an item's values");
    // A value of another class may be an id's doing, and makes a misfit if it matters.
    long difference = in.number() ^ fingerprint(values);
    check(difference == 0 || difference >>> Integer.SIZE != 0, "a saved value");
    item.values = values.clone();
    for (int links = in.index(0, values.length + 1); links > 0; links--) {
      int place = in.index(0, values.length);
      item.values[place] = image.items.get(in.index(0, items));
    }
  }

  /** They are not marked, but nothing else is without a link to it. */
  private void findNamedChannels() {
    boolean[] held = new boolean[image.items.size()];
    for (Item item : image.items) {
      for (Object value : item.values) {
        if (value instanceof Item link) {
          held[link.index] = true;
        }
      }
    }
    for (Item item : image.items) {
      if (item.tag == Tag.CONTENTS && !held[item.index]) {
        image.channels.add(item);
      }
    }
  }

  /**
   * The high half says where the plain values are and of what class, the low half what they hold.
   */
  private static long fingerprint(@Nullable Object[] values) {
    int classes = 0;
    int contents = 0;
    for (Object value : values) {
      int kind = value == null ? 0 : PLAIN.indexOf(value.getClass()) + 1;
      classes = 31 * classes + kind;
      contents = 31 * contents + (value == null || kind == 0 ? 0 : value.hashCode());
    }
    return ((long) classes << Integer.SIZE) | (contents & 0xFFFFFFFFL);
  }
}
