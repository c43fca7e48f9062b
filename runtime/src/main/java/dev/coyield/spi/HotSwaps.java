package dev.coyield.spi;

import java.util.Map;
import java.util.WeakHashMap;

/**
 * Keeps a routine from resuming in the wrong place after a debugger has swapped its code. Linked
 * machines call it only once that has happened, so other programs never load it.
 *
 * <p>A method's landmarks are a short hash of each statement, after the index at which each
 * suspension point lies among them: {@code "1 4;abcde"}. A routine goes on unless a statement that
 * the edit has kept is now on the other side of its point.
 */
public final class HotSwaps {
  /** The landmarks of the code that each machine last ran, if that was after a swap. */
  private static final Map<Object, String> LAST_RAN = new WeakHashMap<>();

  private HotSwaps() {}

  /**
   * Checks a machine that is about to resume.
   *
   * @param loaded the landmarks with which its class was loaded
   * @param current those of the code that is about to run
   * @return a copy of {@code loaded}. It is no constant, so the check stays on if the edit is
   *     undone
   * @throws IllegalStateException if the point has moved
   */
  public static synchronized String check(
      Object machine, int point, String loaded, String current) {
    String last = LAST_RAN.put(machine, current);
    String before = last == null ? loaded : last;
    if (point > 0 && !before.equals(current) && hasMoved(point, before, current)) {
      throw new IllegalStateException(
          "A hot swap has removed or moved the suspension at which this coroutine was waiting, so it"
              + " cannot go on. Start it again.");
    }
    return String.valueOf(loaded.toCharArray());
  }

  private static boolean hasMoved(int point, String before, String after) {
    int oldStart = before.indexOf(';') + 1;
    int newStart = after.indexOf(';') + 1;
    int oldPoint = oldStart + indexOf(point, before);
    int newPoint = newStart + indexOf(point, after);
    return inCommon(before.substring(oldStart, oldPoint), after.substring(newStart, newPoint))
            + inCommon(before.substring(oldPoint), after.substring(newPoint))
        < inCommon(before.substring(oldStart), after.substring(newStart));
  }

  /** A regular expression would bring its whole engine into every program that TeaVM compiles. */
  private static int indexOf(int point, String landmarks) {
    String indices = landmarks.substring(0, landmarks.indexOf(';')) + ' ';
    int start = 0;
    for (int earlier = 1; earlier < point; earlier++) {
      start = indices.indexOf(' ', start) + 1;
    }
    return Integer.parseInt(indices.substring(start, indices.indexOf(' ', start)));
  }

  /** The length of the longest common subsequence. */
  private static int inCommon(String one, String other) {
    int[] lengths = new int[other.length() + 1];
    for (int i = 0; i < one.length(); i++) {
      int diagonal = 0;
      for (int j = 1; j <= other.length(); j++) {
        int above = lengths[j];
        lengths[j] =
            one.charAt(i) == other.charAt(j - 1) ? diagonal + 1 : Math.max(above, lengths[j - 1]);
        diagonal = above;
      }
    }
    return lengths[other.length()];
  }
}
