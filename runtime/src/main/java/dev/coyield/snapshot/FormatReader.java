package dev.coyield.snapshot;

import dev.coyield.engine.BaseHold;
import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.snapshot.Image.SavedHold;
import dev.coyield.snapshot.Image.SavedScope;
import dev.coyield.spi.save.SaveProblem;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads format 1, and refuses any index, count or shell that a snapshot cannot have had. */
final class FormatReader {
  /** The description of each item that has a form. */
  final Map<Item, String> descriptions = new HashMap<>();

  private final long[] numbers;
  private final @Nullable Object[] objects;
  private final Set<Object> shellsSeen = Collections.newSetFromMap(new IdentityHashMap<>());
  private int numbersRead;
  private int objectsRead;

  private int scopes;
  private int fibers;
  private int items;

  /** The items before this one belong to the fibers that have been read. */
  private int firstFreeItem;

  FormatReader(long[] numbers, @Nullable Object[] objects) {
    this.numbers = numbers;
    this.objects = objects;
  }

  Image read() throws SaveProblem {
    scopes = index(1, objects.length + 1);
    fibers = index(0, objects.length);
    int holds = index(0, objects.length);
    items = index(0, objects.length);
    Image image = new Image(fibers);
    for (int i = 0; i < scopes; i++) {
      image.scopes.add(readScope(i));
    }
    for (int i = 0; i < fibers; i++) {
      image.fibers.add(readFiber(i));
    }
    for (int i = 0; i < holds; i++) {
      SavedHold hold = readHold();
      check(hold.taker == Image.NONE || image.fibers.get(hold.taker).job != null, "a hold");
      image.holds.add(hold);
    }
    for (int i = 0; i < items; i++) {
      image.items.add(readItem());
    }
    check(numbersRead == numbers.length - 1 && objectsRead == objects.length, "its length");
    for (SavedScope scope : image.scopes) {
      check(scope.owner == Image.NONE || image.fibers.get(scope.owner).job != null, "a scope");
    }
    return image;
  }

  private SavedScope readScope(int index) throws SaveProblem {
    Object handle = shell();
    check(handle instanceof BaseScope && handle instanceof Serializable, "a scope");
    SavedScope scope = new SavedScope((BaseScope) handle);
    scope.parent = index(index == 0 ? Image.NONE : 0, index);
    scope.owner = index(Image.NONE, index == 0 ? 0 : fibers);
    scope.pausedItself = number() != 0;
    scope.speed = real();
    scope.time = number();
    scope.fraction = real();
    check(scope.speed >= 0 && Double.isFinite(scope.speed) && scope.time >= 0, "a scope's time");
    return scope;
  }

  private SavedFiber readFiber(int index) throws SaveProblem {
    int part = index(Image.NONE, Integer.MAX_VALUE);
    Object job = part == Image.NONE ? shell() : object();
    check(part == Image.NONE ? job instanceof BaseJob : job == null, "a job");
    SavedFiber fiber = new SavedFiber((BaseJob) job);
    fiber.part = part;
    fiber.parent = index(0, job == null ? index : scopes);
    fiber.pausedItself = number() != 0;
    fiber.age = number();
    fiber.state = Format.WAITS[index(0, Format.WAITS.length)];
    fiber.timeLeft = real();
    fiber.ticket = number();
    fiber.firstRoutine = index(firstFreeItem, items);
    fiber.routines = index(1, items - fiber.firstRoutine + 1);
    fiber.wait = index(Image.NONE, items);
    firstFreeItem = fiber.firstRoutine + fiber.routines;
    return fiber;
  }

  private SavedHold readHold() throws SaveProblem {
    Object handle = shell();
    Object scope = object();
    check(handle instanceof BaseHold && (scope == null || scope instanceof BaseScope), "a hold");
    SavedHold hold = new SavedHold((BaseHold) handle, (BaseScope) scope);
    hold.takenIn = index(0, scopes);
    hold.taker = index(Image.NONE, fibers);
    return hold;
  }

  private Item readItem() throws SaveProblem {
    Object identity = object();
    if (!(object() instanceof Object[] values) || values.getClass() != Object[].class) {
      throw SaveProblem.damage("an item has no values");
    }
    Item item = new Item(index(0, Item.WAIT + 1), null, null, values);
    check(number() == values.length, "the number of an item's values");
    // A value of another class may be an id's doing, and makes a misfit if it matters.
    long difference = number() ^ Format.fingerprint(values);
    check(difference == 0 || difference >>> Integer.SIZE != 0, "a saved value");
    item.links = new int[2 * index(0, values.length + 1)];
    for (int i = 0; i < item.links.length; i += 2) {
      item.links[i] = index(0, values.length);
      item.links[i + 1] = index(0, items);
    }
    if (!item.hasForm()) {
      item.object = identity;
    } else if (identity instanceof String description) {
      descriptions.put(item, description);
    } else {
      throw SaveProblem.damage("a routine has no description");
    }
    return item;
  }

  private long number() throws SaveProblem {
    check(numbersRead < numbers.length, "its length");
    return numbers[numbersRead++];
  }

  private double real() throws SaveProblem {
    double real = Double.longBitsToDouble(number());
    check(!Double.isNaN(real), "a time");
    return real;
  }

  /** Reads a number that is at least {@code from} and less than {@code to}. */
  private int index(int from, int to) throws SaveProblem {
    long number = number();
    check(from <= number && number < to, "an index");
    return (int) number;
  }

  private @Nullable Object object() throws SaveProblem {
    check(objectsRead < objects.length, "its length");
    return objects[objectsRead++];
  }

  /** Reads a scope, job or hold, each of which stands in one place only. */
  private Object shell() throws SaveProblem {
    Object shell = object();
    if (shell == null || !shellsSeen.add(shell)) {
      throw SaveProblem.damage("a scope, job or hold is missing");
    }
    return shell;
  }

  static void check(boolean isRight, String what) throws SaveProblem {
    if (!isRight) {
      throw SaveProblem.damage(what + " is not as it was saved");
    }
  }
}
