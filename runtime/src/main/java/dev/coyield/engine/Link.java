package dev.coyield.engine;

import org.jspecify.annotations.Nullable;

/**
 * A link in a circular list. A list is a link of its own, the head, which holds no element. An
 * element is in one list at a time, and leaves it in constant time without knowing which it is.
 */
class Link {
  transient Link previous = this;
  transient Link next = this;

  /** For a head, whether its list is empty. */
  final boolean isAlone() {
    return next == this;
  }

  /** Puts an unlinked link before this one. For a head, that is the end of its list. */
  final void addBefore(Link link) {
    link.previous = previous;
    link.next = this;
    previous.next = link;
    previous = link;
  }

  final void unlink() {
    if (next != this) {
      previous.next = next;
      next.previous = previous;
      previous = this;
      next = this;
    }
  }

  /** For a head, takes the first element out of its list. */
  final @Nullable Link takeFirst() {
    Link first = next;
    if (first == this) {
      return null;
    }
    first.unlink();
    return first;
  }

  /** For a head, moves every element of another list to the end of its own. */
  final void takeAll(Link list) {
    if (!list.isAlone()) {
      previous.next = list.next;
      list.next.previous = previous;
      previous = list.previous;
      previous.next = this;
      list.previous = list;
      list.next = list;
    }
  }
}
