package dev.coyield.behaviour;

import static com.google.common.truth.Truth.assertThat;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import dev.coyield.Job;
import dev.coyield.Routine;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A for-each in a coroutine closes the generator that it made, and no other. */
final class ClosingLoopsTest extends Stage {
  @Coroutine
  Generator<Integer> rows(String name) {
    try {
      for (int i = 0; i < 5; i++) {
        Co.yield(i);
      }
    } finally {
      log(name + " closed");
      if (name.equals("jammed")) {
        raise("jam");
      }
    }
    return Co.done();
  }

  @Coroutine
  Iterable<Integer> table(String name) {
    return rows(name);
  }

  final class Bag extends AbstractSet<Integer> {
    @Coroutine
    @Override
    public Iterator<Integer> iterator() {
      return rows("bag");
    }

    @Override
    public int size() {
      return 5;
    }
  }

  @Coroutine
  Routine<Integer> first(Iterable<Integer> source) {
    synchronized (this) {
      for (int row : source) {
        return Co.result(row);
      }
    }
    return Co.result(-1);
  }

  @Coroutine
  Routine<Void> dawdle(Iterable<Integer> source) {
    for (int row : source) {
      Co.yield();
      log(row);
    }
    return Co.done();
  }

  @Test
  void anIterableIsClosedWhereverItIsHeld() {
    scheduler.start(first(table("table")));
    scheduler.start(first(new Bag()));
    scheduler.start(dawdle(table("table"))).stop();
    scheduler.start(dawdle(new Bag())).stop();
    expect("table closed", "bag closed", "table closed", "bag closed");
  }

  @Test
  void aGeneratorThatSomebodyHoldsStaysOpen() {
    Generator<Integer> rows = rows("held");
    Iterator<Integer> ofTable = table("table").iterator();
    Iterator<Integer> ofBag = new Bag().iterator();
    scheduler.start(first(rows));
    scheduler.start(dawdle(() -> ofTable)).stop();
    scheduler.start(first(() -> ofBag));
    expect();
    assertThat(rows.next() + ofTable.next() + ofBag.next()).isEqualTo(3);
  }

  @Coroutine
  Routine<Void> leave(Set<Integer> set) {
    outer:
    for (int row : rows("outer")) {
      for (int other : set) {
        if (row == other) {
          continue outer;
        }
        break outer;
      }
    }
    try {
      for (int row : rows("jammed")) {
        Co.yield();
        raise("bad row " + row);
      }
    } catch (Exception e) {
      log(e.getMessage() + ", " + e.getSuppressed()[0].getMessage());
    }
    return Co.done();
  }

  @Test
  void loopsCloseFromTheInsideOutAndKeepBothFailures() {
    scheduler.start(leave(new Bag()));
    frames(1);
    expect("bag closed", "bag closed", "outer closed", "jammed closed", "bad row 0, jam");
  }

  @Coroutine
  Routine<Void> rounds(Iterable<Integer> source, int left) {
    for (int row : source) {
      if (left > row) {
        return rounds(source, left - 1);
      }
      break;
    }
    Co.yield();
    return Co.done();
  }

  @Test
  void aHandOverIsATailCallUnlessTheLoopHoldsAGenerator() {
    Job<Void> endless = scheduler.start(rounds(Set.of(0), 1_100_000));
    scheduler.start(rounds(table("table"), 1));
    expect("table closed");
    frames(1);
    expect("table closed");
    assertThat(endless.state()).isEqualTo(Job.State.COMPLETED);
  }
}
