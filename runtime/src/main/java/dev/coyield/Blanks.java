package dev.coyield;

import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Stateful;
import dev.coyield.spi.generator.Cursor;
import org.jspecify.annotations.Nullable;

/** Makes the runtime's own stateful objects from their tags, for a snapshot to load. */
final class Blanks {
  private Blanks() {}

  /** Returns null for any other tag. */
  @SuppressWarnings("NullAway") // Loading fills in the nulls.
  static @Nullable Stateful of(String tag) {
    for (Kind kind : Kind.values()) {
      if (kind.tag.equals(tag)) {
        return routineOf(kind);
      }
    }
    return switch (tag) {
      case Waits.Condition.TAG -> new Waits.Condition();
      case CustomWaitState.TAG -> new CustomWaitState(Wait.lateUpdate(), Phase.UPDATE, 0);
      case Cursor.TAG -> new Cursor<>(null);
      case Promise.TAG -> new Promise(new Channel<>());
      case TakenItem.TAG -> new TakenItem<>(new Channel<@Nullable Object>(), null, 0);
      default -> Rebuilding.blank(tag);
    };
  }

  @SuppressWarnings("NullAway") // Loading fills in the nulls.
  private static Stateful routineOf(Kind kind) {
    return switch (kind) {
      case ALL, RACE, SELECT, TIMEOUT -> new Combinator<>(kind);
      case TWEEN -> new Tween(0, null);
      case OF -> new IteratorRoutine(null);
      case JOIN_SCOPE -> new ScopeJoinRoutine(null);
      case ACQUIRE -> new AcquireRoutine(null, 0);
      case FROM, CLOSING, CANCELLING, AWAIT -> new AwaitingRoutine<>(kind, null);
      case RESULT -> new ResultRoutine<>(null);
      case PLAIN_CODE -> new PlainCodeRoutine<>(null, false);
      case JOIN -> new JoinRoutine(null);
      case RECEIVE, NEXT_ITEM -> new ReceiveRoutine<>(kind, null);
      case SEND -> new SendRoutine<>(null, null);
    };
  }
}
