package dev.coyield.snapshot;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders the stored collections, copies and exceptions so that each comes after its values. Writing
 * and reading both work it out, so what could not be built again is refused when it is written.
 *
 * <p>It also bounds the work of hashing keys. A list that holds another twice, and so on, takes a
 * few bytes for each level and twice the time.
 */
final class BuildOrder {
  private static final int DEEPEST_KEY = 250;
  private static final long FREE_HASHING = 1 << 20;
  private static final int HASHING_FOR_A_VALUE = 64;

  final List<Item> order = new ArrayList<>();

  /** An item that cannot be built, and why. */
  @Nullable Item fault;

  String reason = "";

  private final @Nullable Visit[] visits;
  private long hashingLeft = FREE_HASHING;

  private static final class Visit {
    final Item item;

    /** How many visits are under way below it. */
    final int level;

    /** The level of the nearest item, from this one down, whose maker is the user's. */
    final int userLevel;

    int next;
    boolean done;

    /** How deep its hash code recurses, and how many values that reads. */
    int depth = 1;

    long weight = 1;

    Visit(Item item, @Nullable Visit below) {
      this.item = item;
      level = below == null ? 0 : below.level + 1;
      userLevel = item.tag == Tag.PARTS ? level : below == null ? -1 : below.userLevel;
    }
  }

  BuildOrder(List<Item> items) {
    List<Item> built = new ArrayList<>();
    for (Item item : items) {
      hashingLeft += (long) HASHING_FOR_A_VALUE * item.values.length;
      if (isFilled(item) || item.tag.isMadeOfValues()) {
        built.add(item);
      }
    }
    visits = new Visit[built.isEmpty() ? 0 : items.size()];
    // A cycle can be built only if it is entered at something that exists before its values.
    for (Item item : built) {
      if (isFilled(item)) {
        walkFrom(item);
      }
    }
    built.forEach(this::walkFrom);
  }

  private static boolean isFilled(Item item) {
    return item.tag == Tag.MADE || item.tag == Tag.COPY || item.tag == Tag.EXCEPTION;
  }

  private void walkFrom(Item root) {
    if (visits[root.index] != null || fault != null) {
      return;
    }
    Deque<Visit> path = new ArrayDeque<>();
    enter(root, path);
    while (!path.isEmpty() && fault == null) {
      Visit visit = path.element();
      if (visit.next == visit.item.values.length) {
        finish(path.pop());
      } else if (visit.item.values[visit.next++] instanceof Item value
          && (isFilled(value) || value.tag.isMadeOfValues())) {
        Visit earlier = visits[value.index];
        if (earlier == null) {
          enter(value, path);
        } else if (!earlier.done && (!isFilled(value) || earlier.level < visit.userLevel)) {
          fault = value;
          reason =
              "It contains itself, so no copy of it can be made. Give one of the objects in that"
                  + " cycle an id.";
        }
      }
    }
  }

  private void enter(Item item, Deque<Visit> path) {
    Visit visit = new Visit(item, path.peek());
    visits[item.index] = visit;
    path.push(visit);
  }

  private void finish(Visit visit) {
    Item item = visit.item;
    Object kind = item.tag != Tag.EXCEPTION && item.head.length > 2 ? item.head[2] : item.tag;
    int keyStep = keyStepOf(item, kind);
    boolean hashesValues = item.tag != Tag.EXCEPTION && !Containers.ARRAY.equals(kind);
    for (int i = 0; i < item.values.length; i++) {
      Visit value = item.values[i] instanceof Item link ? visits[link.index] : null;
      int depth = value == null ? 0 : value.done ? value.depth : DEEPEST_KEY + 1;
      long weight = value == null ? 1 : value.weight;
      if (hashesValues) {
        visit.depth = Math.max(visit.depth, depth + 1);
        visit.weight = Math.min(visit.weight + weight, Long.MAX_VALUE / 2);
      }
      if (keyStep > 0 && i % keyStep == 0 && (depth > DEEPEST_KEY || !spend(weight))) {
        fault = item;
        reason =
            "It is a set or map whose keys nest more than "
                + DEEPEST_KEY
                + " deep, or are far larger than the save. Use simpler keys, or give it an id.";
      }
    }
    visit.done = true;
    order.add(item);
  }

  /** A fixed set or map with one key does not hash it. */
  private static int keyStepOf(Item item, @Nullable Object kind) {
    int step = item.tag == Tag.SET ? 1 : item.tag == Tag.MAP ? 2 : 0;
    if (step > 0) {
      return item.values.length > step ? step : 0;
    }
    return isFilled(item) ? Containers.keyStepOf(kind) : 0;
  }

  private boolean spend(long weight) {
    hashingLeft = Math.max(-1, hashingLeft - weight);
    return hashingLeft >= 0;
  }
}
