package dev.coyield.snapshot;

import static dev.coyield.snapshot.Damage.check;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.States;
import dev.coyield.snapshot.ApiTypes.Parts;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedResource;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveProblem;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The order of what format 2 stores, which is the same in bytes and for serialisers. Each method
 * that writes stands beside the one that reads, and that refuses any index or count that is wrong.
 */
final class Layout {
  /** What a fiber may wait for, timers first. The index is stored. */
  static final byte[] WAITS = {
    States.FRAMES, States.GAME_TIME, States.REAL_TIME, States.POLLED, States.QUEUED, States.FORKED
  };

  private static final int TIMERS = 3;
  private static final Tag[] TAGS = Tag.values();

  private Layout() {}

  @SuppressWarnings("EnumOrdinal") // The order of the tags is part of the format.
  static void write(Flattening flat, Sink out) {
    Image image = flat.image;
    out.number(flat.items.size());
    out.number(image.fibers.size());
    out.number(image.scopes.size());
    for (SavedScope scope : image.scopes) {
      write(scope, flat, out);
    }
    long ticket = 0;
    for (SavedFiber fiber : image.fibers) {
      write(fiber, ticket, flat, out);
      ticket = fiber.ticket;
    }
    out.number(image.resources.size());
    for (SavedResource resource : image.resources) {
      out.value(flat.storedFor(resource.item()));
      out.number(resource.takenIn());
      out.number(resource.taker());
    }
    out.number(image.channels.size());
    for (Item channel : image.channels) {
      out.value(flat.storedFor(channel));
    }
    IdentityHashMap<Object[], Item> firstWithHead = new IdentityHashMap<>();
    for (Item item : flat.items) {
      out.number(item.tag.ordinal());
      Item first = item.tag.hasForm() ? firstWithHead.putIfAbsent(item.head, item) : null;
      out.number(first == null ? Image.NONE : first.index);
      if (first == null) {
        write(item.head, out);
      }
      write(item.values, out);
    }
  }

  /** Returns an image whose items are as they were stored, and have no objects yet. */
  static Image read(Source in, ApiTypes types) throws SaveProblem {
    int items = in.count();
    int fibers = in.count();
    int scopes = in.count();
    check(scopes > 0 && 3L * items + 7L * fibers <= in.remaining(), "a size");
    Image image = new Image(fibers, items);
    for (int i = 0; i < items; i++) {
      image.add(Item.stored(Tag.STATE, Item.NO_VALUES, Item.NO_VALUES));
    }
    for (int i = 0; i < scopes; i++) {
      image.scopes.add(readScope(in, image, fibers, types));
    }
    for (int i = 0; i < fibers; i++) {
      image.fibers.add(readFiber(in, image, types));
    }
    for (int i = in.count(); i > 0; i--) {
      Item item = Damage.expect(in.value(image.items), Item.class, "a resource");
      image.resources.add(
          new SavedResource(item, in.index(0, scopes), in.index(Image.NONE, fibers)));
    }
    for (int i = in.count(); i > 0; i--) {
      image.channels.add(Damage.expect(in.value(image.items), Item.class, "a channel"));
    }
    for (Item item : image.items) {
      item.tag = TAGS[in.index(0, TAGS.length)];
      int first = in.index(Image.NONE, item.index);
      check(
          first == Image.NONE || (item.tag.hasForm() && image.items.get(first).head.length == 2),
          "a head");
      item.head = first == Image.NONE ? readValues(in, image) : image.items.get(first).head;
      item.values = readValues(in, image);
    }
    check(in.remaining() == 0, "its length");
    return image;
  }

  private static void write(SavedScope scope, Flattening flat, Sink out) {
    out.value(flat.shellOf(scope.handle));
    out.number(scope.parent);
    out.number(scope.owner);
    out.number(scope.pausedItself ? 1 : 0);
    out.real(scope.speed);
    out.number(scope.time);
    out.real(scope.fraction);
    out.value(flat.storedFor(scope.extras));
  }

  private static SavedScope readScope(Source in, Image image, int fibers, ApiTypes types)
      throws SaveProblem {
    int index = image.scopes.size();
    Object shell = in.value(image.items);
    SavedScope scope =
        new SavedScope(
            Damage.expect(
                shell == null ? types.make(new Parts("Scope")) : shell,
                BaseScope.class,
                "a scope"));
    readTimeAndPlace(scope, in, index, fibers);
    scope.extras = readLink(in, image);
    return scope;
  }

  /** Format 1 has these in the same order. */
  static void readTimeAndPlace(SavedScope scope, Source in, int index, int fibers)
      throws SaveProblem {
    scope.parent = in.index(index == 0 ? Image.NONE : 0, index);
    scope.owner = in.index(Image.NONE, index == 0 ? 0 : fibers);
    scope.pausedItself = in.number() != 0;
    scope.speed = in.time();
    scope.time = in.number();
    scope.fraction = in.time();
    check(scope.speed >= 0 && Double.isFinite(scope.speed) && scope.time >= 0, "a scope's time");
  }

  private static void write(SavedFiber fiber, long ticketBefore, Flattening flat, Sink out) {
    out.number(fiber.part);
    if (fiber.job != null) {
      out.value(nameOf(fiber.job, flat.types));
      out.value(flat.shellOf(fiber.job));
      out.number(fiber.pausedItself ? 1 : 0);
      out.number(fiber.age);
    }
    out.number(fiber.parent);
    int wait = 0;
    while (WAITS[wait] != fiber.state) {
      wait++;
    }
    out.number(wait);
    if (wait < TIMERS) {
      out.real(fiber.timeLeft);
    }
    out.number(fiber.ticket - ticketBefore);
    out.number(fiber.routines);
    out.value(flat.storedFor(fiber.wait));
    out.value(flat.storedFor(fiber.extras));
  }

  private static SavedFiber readFiber(Source in, Image image, ApiTypes types) throws SaveProblem {
    int index = image.fibers.size();
    SavedFiber before = index == 0 ? null : image.fibers.get(index - 1);
    int part = in.index(Image.NONE, Integer.MAX_VALUE);
    SavedFiber fiber = new SavedFiber(part == Image.NONE ? readJob(in, image, types) : null);
    fiber.part = part;
    if (fiber.job != null) {
      fiber.pausedItself = in.number() != 0;
      fiber.age = in.number();
    }
    fiber.parent = in.index(0, fiber.job == null ? index : image.scopes.size());
    int wait = in.index(0, WAITS.length);
    fiber.state = WAITS[wait];
    fiber.timeLeft = wait < TIMERS ? in.time() : 0;
    fiber.ticket = (before == null ? 0 : before.ticket) + in.number();
    fiber.firstRoutine = before == null ? 0 : before.firstRoutine + before.routines;
    fiber.routines = in.index(1, image.items.size() - fiber.firstRoutine + 1);
    fiber.wait = readLink(in, image);
    fiber.extras = readLink(in, image);
    return fiber;
  }

  private static BaseJob readJob(Source in, Image image, ApiTypes types) throws SaveProblem {
    String name = Damage.expect(in.value(image.items), String.class, "the name of a job");
    Object shell = in.value(image.items);
    BaseJob job =
        Damage.expect(
            shell == null ? types.make(new Parts("Job", name)) : shell, BaseJob.class, "a job");
    check(shell == null || name.equals(nameOf(job, types)), "the name of a job");
    return job;
  }

  private static @Nullable Object nameOf(BaseJob job, ApiTypes types) {
    return Objects.requireNonNull(types.partsOf(job)).values()[0];
  }

  private static @Nullable Item readLink(Source in, Image image) throws SaveProblem {
    Object link = in.value(image.items);
    return link == null ? null : Damage.expect(link, Item.class, "a link");
  }

  private static void write(@Nullable Object[] values, Sink out) {
    out.number(values.length);
    for (Object value : values) {
      out.value(value);
    }
  }

  private static @Nullable Object[] readValues(Source in, Image image) throws SaveProblem {
    int count = in.count();
    Object[] values = count == 0 ? Item.NO_VALUES : new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = in.value(image.items);
    }
    return values;
  }
}
