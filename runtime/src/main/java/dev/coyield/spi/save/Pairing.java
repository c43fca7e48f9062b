package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds an old point in today's body: the one at which no statement that has survived the patch
 * would be repeated or skipped. Each statement has a place, seen from the point. Old and new ones
 * are paired off by text and place, and the rest by shape and place. If an old and a new one are
 * left that have the same text or shape, that statement has moved.
 *
 * <pre>
 * saved                              today
 * pay(100);               before     Co.yield(seconds(2));   dropped: pay would be repeated
 * Co.yield(seconds(2));   itself     pay(120);
 * open();                 after      open();
 * </pre>
 */
final class Pairing {
  static final int NONE = -1;

  private static final int BEFORE = 0;
  private static final int AFTER = 1;
  private static final int ITSELF = 2;
  private static final int AROUND = 3;
  private static final int OTHER_ARM = 4;
  private static final int PLACES = 5;

  /** The statements in source order. In two bodies, equal numbers stand for equal things. */
  static final class Body {
    final int[] texts;
    final int[] shapes;
    final int[] parents;
    final int[] arms;

    /** The arms and the shapes of all the statements around. */
    final int[] branches;

    /** Every text and shape of either body is below this. */
    final int keys;

    Body(int size, int keys) {
      this.keys = keys;
      texts = new int[size];
      shapes = new int[size];
      parents = new int[size];
      arms = new int[size];
      branches = new int[size];
    }
  }

  private Pairing() {}

  /** The statements that are alike, and lie in the same arms. */
  static List<Integer> candidates(Body old, int point, Body today) {
    List<Integer> candidates = new ArrayList<>();
    for (int i = 0; i < today.texts.length; i++) {
      if (today.shapes[i] == old.shapes[point] && today.branches[i] == old.branches[point]) {
        candidates.add(i);
      }
    }
    return candidates;
  }

  /** The candidates that remain, or two of them. Those with the same text rule out the others. */
  static List<Integer> matches(Body old, int point, Body today) {
    int[] places = places(old, point);
    int first = bound(old, places, today, BEFORE);
    int last = bound(old, places, today, AFTER);
    List<Integer> candidates = candidates(old, point, today);
    List<Integer> matches = new ArrayList<>();
    for (int round = 0; round < 2 && matches.isEmpty(); round++) {
      for (int candidate : candidates) {
        if ((today.texts[candidate] == old.texts[point]) == (round == 0)
            && first < candidate
            && candidate < last
            && matches.size() < 2
            && moved(old, point, today, candidate) == NONE) {
          matches.add(candidate);
        }
      }
    }
    return matches;
  }

  /** One of today's statements whose place would change if the job went on at the candidate. */
  static int moved(Body old, int point, Body today, int candidate) {
    int[] oldPlaces = places(old, point);
    int[] newPlaces = places(today, candidate);
    int moved = pairOff(old.texts, oldPlaces, today.texts, newPlaces, old.keys);
    return moved != NONE
        ? moved
        : pairOff(old.shapes, oldPlaces, today.shapes, newPlaces, old.keys);
  }

  /** Strikes out the places of the pairs, and returns a new statement that has an old twin left. */
  private static int pairOff(
      int[] oldKeys, int[] oldPlaces, int[] newKeys, int[] newPlaces, int keys) {
    int[] oldCounts = count(oldKeys, oldPlaces, keys);
    int[] newCounts = count(newKeys, newPlaces, keys);
    boolean[] isLeft = new boolean[keys];
    for (int i = 0; i < oldKeys.length; i++) {
      isLeft[oldKeys[i]] |= isUnpaired(i, oldKeys, oldPlaces, newCounts);
    }
    for (int i = 0; i < newKeys.length; i++) {
      if (isUnpaired(i, newKeys, newPlaces, oldCounts) && isLeft[newKeys[i]]) {
        return i;
      }
    }
    return NONE;
  }

  private static boolean isUnpaired(int statement, int[] keys, int[] places, int[] partners) {
    if (places[statement] != NONE && partners[keys[statement] * PLACES + places[statement]]-- > 0) {
      places[statement] = NONE;
    }
    return places[statement] != NONE;
  }

  /** How many statements have each key at each place. */
  private static int[] count(int[] keys, int[] places, int limit) {
    int[] counts = new int[limit * PLACES];
    for (int i = 0; i < keys.length; i++) {
      if (places[i] != NONE) {
        counts[keys[i] * PLACES + places[i]]++;
      }
    }
    return counts;
  }

  private static int[] places(Body body, int point) {
    int[] places = new int[body.texts.length];
    int[] armTaken = new int[places.length];
    places[point] = ITSELF;
    for (int inner = point; body.parents[inner] != NONE; inner = body.parents[inner]) {
      places[body.parents[inner]] = AROUND;
      armTaken[body.parents[inner]] = body.arms[inner];
    }
    for (int i = 0; i < places.length; i++) {
      int parent = body.parents[i];
      if (places[i] == ITSELF || places[i] == AROUND) {
        continue;
      }
      if (parent == NONE || (places[parent] == AROUND && armTaken[parent] == body.arms[i])) {
        places[i] = i < point ? BEFORE : AFTER;
      } else {
        places[i] = places[parent] == AROUND || parent == point ? OTHER_ARM : places[parent];
      }
    }
    return places;
  }

  /**
   * The nearest of today's statements that must lie on that side of the point, as each survivor
   * stays on its side. Without this, a thousand twins would each be tried for each other.
   */
  private static int bound(Body old, int[] places, Body today, int side) {
    int[] onThatSide = new int[old.keys];
    int[] removed = new int[old.keys];
    for (int i = 0; i < old.texts.length; i++) {
      for (int key : new int[] {old.texts[i], old.shapes[i]}) {
        removed[key]++;
        onThatSide[key] += places[i] == side ? 1 : 0;
      }
    }
    int size = today.texts.length;
    for (int i = 0; i < size; i++) {
      removed[today.texts[i]]--;
      removed[today.shapes[i]]--;
    }
    int bound = side == BEFORE ? -1 : size;
    for (int step = 0; step < size; step++) {
      int i = side == BEFORE ? step : size - 1 - step;
      for (int key : new int[] {today.texts[i], today.shapes[i]}) {
        bound = onThatSide[key]-- > Math.max(0, removed[key]) ? i : bound;
      }
    }
    return bound;
  }
}
