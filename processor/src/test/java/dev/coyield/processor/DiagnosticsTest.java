package dev.coyield.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/**
 * Each source says at the end of a line what it expects there: {@code // error: part of the
 * message}, or the same for a warning. Nothing else may be reported, in any file.
 */
final class DiagnosticsTest {
  private static final String IMPORTS =
      "import dev.coyield.*; import java.util.*; import java.util.function.*; import java.util.stream.*; ";

  private static void expect(String members) {
    expectOfFile(IMPORTS + "abstract class Subject { " + members + "}");
  }

  private static void expectOfFile(String source, JavaFileObject... others) {
    List<JavaFileObject> files = new ArrayList<>(List.of(others));
    files.add(JavaFileObjects.forSourceString("Subject", source));
    Compilation compilation =
        Compiler.javac().withProcessors(new CoroutineProcessor()).compile(files);
    List<String> lines = source.lines().toList();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int comment = lines.get(i).indexOf("// ");
      if (comment >= 0) {
        expected.add("/Subject.java:" + (i + 1) + " " + lines.get(i).substring(comment + 3));
      }
    }
    List<String> reported = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> each : compilation.diagnostics()) {
      if (each.getKind() != Diagnostic.Kind.NOTE) {
        reported.add(abridge(each, expected));
      }
    }
    assertThat(reported).containsExactlyElementsIn(expected);
    if (source.contains("// error")) {
      assertThat(compilation).failed();
    } else {
      assertThat(compilation).succeeded();
    }
  }

  /** The expectation that the diagnostic meets, or else all of it. */
  private static String abridge(
      Diagnostic<? extends JavaFileObject> diagnostic, List<String> expected) {
    String head =
        (diagnostic.getSource() == null
                ? ""
                : "/" + diagnostic.getSource().getName().replaceAll(".*/", ""))
            + ":"
            + diagnostic.getLineNumber()
            + (diagnostic.getKind() == Diagnostic.Kind.ERROR ? " error: " : " warning: ");
    String message = diagnostic.getMessage(Locale.ROOT);
    return expected.stream()
        .filter(each -> each.startsWith(head) && message.contains(each.substring(head.length())))
        .findFirst()
        .orElse(head + message);
  }

  @Test
  void refusesModifiersThatLeaveNothingToSuspend() {
    expect(
        """
        @Coroutine
        abstract Routine<Void> think(); // error: needs a body
        @Coroutine native Routine<Void> call(); // error: cannot be native
        @Coroutine
        synchronized
        Routine<Void> locked() { // error: cannot be synchronized
          Co.yield();
          return Co.done();
        }
        interface Source { @Coroutine Iterator<String> lines(); } // error: needs a body
        """);
  }

  @Test
  void refusesOtherReturnTypes() {
    expect(
        """
        @Coroutine void nothing() { Co.yield(); } // error: cannot return void
        @Coroutine List<String> list() { return Co.done(); } // error: Declare Routine<T>
        @Coroutine <I extends Iterator<String>> I variable() { return Co.done(); } // error: cannot return I
        """);
  }

  @Test
  void refusesLocalAndAnonymousOwners() {
    expect(
        """
        Object field = new Object() { @Coroutine Routine<Void> a() { return Co.done(); } }; // error: anonymous class
        enum Kind { ONE { @Coroutine Routine<Void> b() { Co.yield(); return Co.done(); } } } // error: enum constant's body
        @Coroutine Routine<Void> outer() {
          class Local { class Member { @Coroutine Routine<Void> c() { return Co.done(); } } } // error: local
          return Co.done();
        }
        """);
  }

  @Test
  void refusesSuspensionsInClosures() {
    expect(
        """
        @Coroutine Routine<Void> work(List<Routine<Void>> all) {
          all.forEach(each -> Co.yield(each)); // error: cannot be used in a lambda
          all.forEach(Co::await); // error: a method reference
          new Object() { { Co.yield(); } }; // error: a local class
          Supplier<Routine<Void>> end = () -> { return Co.done(); }; // error: Co.done cannot be used in a lambda
          Supplier<Routine<Integer>> fine = () -> Co.result(1);
          return Co.done();
        }
        """);
  }

  @Test
  void refusesSuspensionsUnderALock() {
    expect(
        """
        @Coroutine Routine<Object> work(Routine<Object> other) {
          synchronized (Co.await(other)) {
            Co.yield(); // error: inside synchronized
            if (other == null) return Co.result(1);
            return other; // error: Keep it in a variable
          }
        }
        """);
  }

  @Test
  void findsStrayMarkersWithoutAnyCoroutine() {
    expect(
        """
        int field = Co.await(Co.result(1)); // error: Annotate this method with @Coroutine
        static { Co.yield(); } // error: Co.yield only works in a coroutine
        Iterator<String> plain() {
          Co.yieldAll(List.of("a")); // error: Co.yieldAll only works
          return Co.done(); // error: Co.done only works
        }
        """);
  }

  @Test
  void refusesMarkersOfTheOtherKind() {
    expect(
        """
        @Coroutine Iterator<Integer> generator(Routine<Integer> source) {
          Co.await(source); // error: cannot await
          Co.yield(); // error: has to yield a value
          return Co.done();
        }
        @Coroutine Routine<Void> routine() {
          Co.yieldAll(List.of()); // error: belongs in a generator
          return Co.done();
        }
        """);
  }

  @Test
  void refusesDoneOutOfPlace() {
    expect(
        """
        @Coroutine Routine<Void> work(boolean early) {
          if (early) Co.done(); // error: return Co.done();
          if (early) return (Co.done());
          return early ? Co.done() : null; // error: whole return value
        }
        @Coroutine Routine<String> result() {
          return Co.done(); // error: return Co.result(value);
        }
        """);
  }

  @Test
  void checksAGeneratorsElements() {
    expect(
        """
        @Coroutine Iterator<Long> longs(List<String> words, List<? extends Long> more) {
          Co.yield(1L);
          Co.yield(1); // error: int cannot be converted to java.lang.Long
          return Co.done();
        }
        @Coroutine IntStream ints(List<String> words, List<? extends Short> shorts) {
          Co.yieldAll(words); // error: elements of type java.lang.String
          Co.yieldAll(LongStream.of(1)); // error: elements of type java.lang.Long
          Co.yieldAll(shorts);
          Co.yieldAll(List.of());
          return Co.done();
        }
        """);
  }

  @Test
  void typesEachBranchOfYieldAllByTheElements() {
    expect(
        """
        @Coroutine Iterator<String> words(int n, List<String> more) {
          Co.yieldAll(n > 0 ? List.of("a") : List.of());
          Co.yieldAll((n > 0 ? more : n < 0 ? new ArrayList<>(16) : null));
          Co.yieldAll(switch (n) { case 0: yield Set.of(); default: Co.yield("b"); yield more; });
          Co.yieldAll(Stream.concat(Stream.empty(), Stream.of("c")));
          Co.yieldAll(() -> Collections.emptyIterator());
          return Co.done();
        }
        @Coroutine Iterator<List<String>> rows(List<String> words) {
          Co.yieldAll(List.of(List.of(), List.of("a")));
          Co.yieldAll(words.stream().map(word -> List.of()));
          return Co.done();
        }
        """);
    expect(
        """
        @Coroutine Iterator<String> words(int n) {
          Co.yieldAll(n > 0 ? List.of("a")
              : List.of(1)); // error: elements of type java.lang.Integer
          Co.yieldAll(switch (n) {
            case 0 -> List.<Object>of(); // error: elements of type java.lang.Object
            default -> { yield Set.of('c'); } // error: elements of type java.lang.Character
          });
          return Co.done();
        }
        @Coroutine Iterator<List<String>> rows() {
          Co.yieldAll(List.of(List.of(1))); // error: java.util.List<java.lang.Integer>
          return Co.done();
        }
        """);
  }

  @Test
  void refusesACallThatAWidenedTypeWouldSendElsewhere() {
    expect(
        """
        @Coroutine Routine<String> choose(boolean first, Routine<Boolean> second) {
          var parser = new Object() {
            String equals(String text) { return text; }
          };
          Object same = (first ? parser : Co.await(second) ? parser : null)
              .hashCode();
          Object other = (first ? parser : Co.await(second) ? parser : null).equals("a"); // error: no longer mean equals(java.lang.String)
          return Co.result(same + " " + other);
        }
        """);
  }

  @Test
  void refusesOnTheUsersLineWhatTheMachineCouldNotCompile() {
    expect(
        """
        @Coroutine Routine<Integer> choose(boolean first, Routine<Boolean> second) {
          var point = new Object() { int x; };
          Co.yield();
          return Co.result((first ? point : Co.await(second) ? point : null).x); // error: cannot be kept exactly
        }
        """);
  }

  @Test
  void warnsOfADroppedWait() {
    expect(
        """
        static class Dawn implements Wait { public boolean keepWaiting(Wait.Context since) { return true; } }
        @Coroutine Routine<Void> rest(Map<String, Wait> kept, Wait given) {
          Wait.frames(3); // warning: nothing waits
          new Dawn(); // warning: nothing waits
          switch (kept.size()) { case 0 -> Wait.lateUpdate(); default -> {} } // warning: nothing waits
          Objects.requireNonNull(given);
          given = kept.remove("dawn");
          return Co.done();
        }
        """);
  }

  @Test
  void warnsOfAFunctionThatDropsARoutine() {
    expect(
        """
        abstract Routine<Void> wave();
        static <T> T checked(T value) { return value; }
        void plain(List<Subject> all, Supplier<Routine<Void>> maker, Queue<Routine<Void>> queue, Scheduler scheduler) {
          all.forEach(Subject::wave); // warning: to fit a void method
          all.forEach(each -> each.wave()); // warning: to fit a void method
          Runnable made = maker::get; // warning: to fit a void method
          Runnable block = () -> { wave(); }; // warning: never runs
          @SuppressWarnings("coyield") Runnable meant = this::wave;
          Runnable taken = queue::poll;
          all.stream().map(Subject::wave).forEach(scheduler::start);
          checked(queue.peek());
          new java.util.concurrent.ConcurrentHashMap<String, Routine<Void>>().put("wave", wave());
        }
        """);
  }

  @Test
  void leavesMockitosPatternsAlone() {
    expect(
        """
        abstract Routine<Void> wave();
        static Routine<Void> fade() { return null; }
        void test(Subject mock, org.mockito.InOrder order, org.mockito.MockedStatic<Subject> statics) {
          org.mockito.Mockito.verify(mock).wave();
          (order.verify(mock)).wave();
          org.mockito.Mockito.lenient().doReturn(null).when(mock).wave();
          org.mockito.BDDMockito.willReturn(null).given(mock).wave();
          org.mockito.BDDMockito.then(mock).should().wave();
          statics.verify(Subject::fade);
          org.mockito.Mockito.spy(mock).wave(); // warning: never runs
        }
        """);
  }

  @Test
  void warnsOfALibGdxLoopThatSuspends() {
    expectOfFile(
        IMPORTS
            + """
            import com.badlogic.gdx.utils.Array;
            class Subject {
              static class Party extends Array<String> {}
              @Coroutine Iterator<String> names(Array<String> all, Party party, Array.Cursor<String> own) {
                for (String name : all) Co.yield(name); // warning: reuse their iterators
                for (String name : party) if (name != null) Co.yield(name); // warning: reuse their iterators
                for (String name : all.values()) Co.yield(name); // warning: reuse their iterators
                Co.yieldAll(all); // warning: reuse their iterators
                for (String name : all) name.length();
                for (String name : new Array.Cursor<String>()) Co.yield(name);
                for (String name : own) Co.yield(name);
                for (String name : all.toArray()) Co.yield(name);
                return Co.done();
              }
            }
            """,
        JavaFileObjects.forSourceString(
            "com.badlogic.gdx.utils.Array",
            """
            package com.badlogic.gdx.utils;
            import java.util.Iterator;
            public class Array<T> implements Iterable<T> {
              public static class Cursor<T> implements Iterable<T>, Iterator<T> {
                public Iterator<T> iterator() { return this; }
                public boolean hasNext() { return false; }
                public T next() { return null; }
              }
              public Cursor<T> iterator() { return null; }
              public Cursor<T> values() { return null; }
              public T[] toArray() { return null; }
            }
            """));
  }

  @Test
  void checksEachBranchOfAnElement() {
    expect(
        """
        @Coroutine Iterator<String> words(boolean first) {
          Co.yield(first ? "one"
              : 2); // error: This generator cannot yield that
          Co.yield(); // error: has to yield a value
          return Co.done();
        }
        """);
  }

  @Test
  void leavesOrdinaryMistakesToJavac() {
    expect(
        """
        @Coroutine Routine<Void> typo() {
          Co.yield();
          helth += 1; // error: cannot find symbol
          return Co.done();
        }
        """);
    expect(
        """
        @Coroutine Iterator<Integer> blank() {
          int n;
          Co.yield(n); // error: might not have been initialized
        } // error: missing return statement
        """);
    expect(
        """
        @Coroutine Routine<Missing> unknown() { return null; } // error: cannot find symbol
        """);
  }

  @Test
  void warnsOfADroppedRoutine() {
    expect(
        """
        abstract Routine<Void> wave();
        void plain(Supplier<Routine<Void>> maker, Map<String, Routine<Void>> kept) {
          wave(); // warning: never runs
          maker.get(); // warning: never runs
          kept.put("wave", wave());
        }
        @SuppressWarnings("coyield") void meant() { wave(); }
        @Coroutine Routine<Void> greet() {
          wave(); // warning: never runs
          return Co.done();
        }
        """);
  }

  @Test
  void warnsOfAValueThatIsNoWait() {
    expect(
        """
        record Point() {}
        @Coroutine Routine<Void> pause(Object unknown, Integer boxed, int[] array) {
          Co.yield(1.5f); // warning: Wait.seconds
          Co.yield(boxed); // warning: nothing to wait for
          Co.yield(array); // warning: nothing to wait for
          Co.yield(new Point()); // warning: nothing to wait for
          Co.yield(new Thread()); // warning: nothing to wait for
          Co.yield(List.of(Wait.frames(1))); // warning: Routine.all
          Co.yield((BooleanSupplier) () -> true); // warning: Wait.until
          Co.yield(boxed > 0 ? null : 0);
          Co.yield(boxed > 0 ? Wait.frames(1) : null);
          Co.yield(0);
          Co.yield(null);
          Co.yield(unknown);
          Co.yield(List.of().iterator());
          return Co.done();
        }
        """);
  }

  @Test
  void refusesAMarkerCalledOnAnExpression() {
    expect(
        """
        abstract Co co();
        @Coroutine Routine<Void> work() {
          co().yield(); // error: on the class Co
          return Co.done();
        }
        """);
  }

  @Test
  void refusesWhatTheLinkerCouldNotKeep() {
    expect(
        """
        private @interface Secret {}
        interface Job extends Runnable, java.io.Serializable {}
        private void hidden() {}
        @Coroutine Routine<Void> annotated() {
          @Secret class Local {} // error: private annotation type
          return Co.done();
        }
        @Coroutine Routine<Job> serialisable(Subject other) {
          return Co.result(other::hidden); // error: as a lambda
        }
        """);
  }

  @Test
  void refusesLombokInsideACoroutine() {
    expectOfFile(
        IMPORTS
            + """
            class Subject {
              @Coroutine Routine<Void> work(@lombok.NonNull String name) { // error: Lombok's @NonNull
                return Co.done();
              }
            }
            """,
        JavaFileObjects.forSourceString(
            "lombok.NonNull", "package lombok; public @interface NonNull {}"));
  }

  @Test
  void refusesAClassInASaveableCoroutine() {
    expectOfFile(
        IMPORTS
            + """
            @Saveable class Subject {
              @Coroutine Routine<Void> work() {
                enum Mood { CALM } // error: cannot declare a class
                Supplier<Object> make = () ->
                    new Object() {}; // error: cannot declare a class
                return Co.done();
              }
              static class Nested {
                @Coroutine Routine<Void> plain() { class Fine {} return Co.done(); }
              }
            }
            """);
  }

  @Test
  void refusesToSaveAValueThatCouldNotBeLoaded() {
    expectOfFile(
        IMPORTS
            + """
            class Subject {
              @Saveable @Coroutine Routine<Void> work() {
                var key = kit.Kit.key();
                Co.yield(); // error: no access to that class
                kit.Kit.turn(key);
                return Co.done();
              }
            }
            """,
        JavaFileObjects.forSourceString(
            "kit.Kit",
            "package kit; public class Kit { static class Key {} public static Key key() { return"
                + " null; } public static void turn(Key key) {} }"));
  }

  @Test
  void warnsOfWhatNoSnapshotCanHold() {
    expect(
        """
        @Coroutine Routine<Void> plain() { return Co.done(); }
        abstract <T> Routine<Void> visit(List<T> all, Consumer<T> action);
        @Saveable void notACoroutine() {} // warning: has no effect
        @Saveable @Coroutine Stream<String> names() { return Co.done(); } // warning: cannot hold a stream
        @Saveable @Coroutine Routine<Void> work(java.util.concurrent.CompletionStage<String> reply, List<?> all) {
          Co.await(reply); // warning: a future cannot be saved
          Co.yield(Routine.all(Wait.frames(1), plain())); // warning: plain is not @Saveable
          Co.yield(visit(all, each -> {})); // warning: This lambda cannot be written
          Stream<?> rest = all.stream().filter(each -> each != null);
          Co.yield(); // warning: the stream 'rest'
          rest.close();
          Co.yield();
          return plain(); // warning: plain is not @Saveable
        }
        @SuppressWarnings("coyield") @Saveable @Coroutine Routine<Void> meant(Stream<?> rest) {
          Co.yield(plain());
          rest.close();
          return Co.done();
        }
        """);
  }

  @Test
  void saysWhenTheGeneratedNameIsTaken() {
    expectOfFile(
        IMPORTS
            + """
            class Subject_Coroutines {}
            class Subject { @Coroutine Routine<Void> b() { return Co.done(); } } // error: rename it
            """);
  }

  @Test
  void refusesAMachineTooLargeForTheJvm() {
    expect(
        "@Coroutine Routine<Void> fine() { return Co.done(); }\n"
            + "@Coroutine Routine<Void> huge() { // error: Split it\n try { "
            + "Co.yield(); ".repeat(3500)
            + "} catch (Exception e) { } return Co.done(); }");
  }

  @Test
  void warnsOfAMachineThatHotSpotWillNotCompile() {
    expect(
        "@Coroutine Routine<Void> large() { // warning: more than 8,000\n"
            + "Co.yield(); ".repeat(1000)
            + "return Co.done(); }");
  }

  @Test
  void takesAnyDepthThatJavacTakes() {
    expect(
        "@SuppressWarnings(\"coyield\") @Coroutine Routine<Integer> deep(int n, Routine<Integer> r) { "
            + "if (n-- == 0) Co.yield(); else ".repeat(150)
            + "n++; return Co.result(n"
            + " + Co.await(r)".repeat(150)
            + "); }");
  }

  @Test
  void refusesTheClassOfACompactSourceFile() {
    assumeTrue(Runtime.version().feature() >= 25);
    expectOfFile(
        IMPORTS
            + """
            @Coroutine Routine<Void> work() { return Co.done(); } // error: compact source file
            void main() {}
            """);
  }

  @Test
  void keepsEmitAndEachInTheirPlaces() {
    expect(
        """
        @Coroutine AsyncGenerator<Long> numbers(List<Long> more) {
          Co.emit(1L);
          Co.emit(1); // error: cannot yield that
          Co.yieldAll(more); // error: call Co.emit for each element
          return Co.done();
        }
        @Coroutine Routine<Void> routine(Channel<String> mail) {
          Co.emit("a"); // error: returns AsyncGenerator<T>
          Iterable<String> kept = Co.each(mail); // error: only as the operand of a for-each
          for (String letter : (Co.each(mail))) {}
          return Co.done();
        }
        @Coroutine Iterator<String> generator(Channel<String> mail) {
          Co.emit("a"); // error: write Co.yield(element)
          for (String letter : Co.each(mail)) {} // error: cannot loop over Co.each
          return Co.done();
        }
        """);
  }

  @Test
  void checksAnEmitThatIsImported() {
    expectOfFile(
        """
        import static dev.coyield.Co.*; import dev.coyield.*;
        class Subject {
          @Coroutine AsyncGenerator<Long> numbers() {
            emit(1L);
            emit(1); // error: no element of type java.lang.Long
            return done();
          }
        }
        """);
  }

  @Test
  void warnsOfAnythingDroppedThatHasToBeAwaited() {
    expect(
        """
        abstract Routine<Void> walk();
        abstract Signal<Void> bell();
        void drop(Channel<String> out, Scheduler scheduler, Routine<Void> kept, List<String> all) {
          out.receive(); // warning: What receive returns is dropped
          scheduler.start(kept).join(); // warning: What join returns is dropped
          Objects.requireNonNull(walk()); // warning: The routine that walk returns
          all.forEach(out::send); // warning: dropped to fit a void method
          Objects.requireNonNull(kept);
          Objects.requireNonNull(scheduler.start(kept));
          bell();
        }
        """);
  }

  @Test
  void warnsOfALoopThatLeavesAGeneratorOpen() {
    expect(
        """
        @Coroutine Generator<String> rows(int n) { try { Co.yield("a"); } finally { n++; } return Co.done(); }
        @Coroutine Generator<String> rows(long n) { try { Co.yield("a"); } catch (Error e) {} return Co.done(); }
        @Coroutine static Iterable<String> table() { try (Stream<?> s = null) { Co.yield("a" + s); } return Co.done(); }
        void search() {
          for (String row : rows(1)) break; // warning: leaves the generator of rows open
          for (String row : rows(1L)) break;
          for (String row : rows(1)) { while (true) break; Runnable r = () -> { return; }; }
          all: for (String row : rows(1)) { while (true) break all; } // warning: try (var items = rows(...))
          for (String row : table()) return; // warning: Make it return a Generator
        }
        @Coroutine Routine<Void> closes() {
          for (String row : rows(1)) break;
          Runnable plain = () -> { for (String row : rows(1)) break; }; // warning: leaves the generator
          return Co.done();
        }
        abstract static class Shelf extends AbstractList<String> {
          @Coroutine public Iterator<String> iterator() { // warning: variable of type
            try { Co.yield("a"); } finally { clear(); }
            return Co.done();
          }
        }
        """);
  }

  @Test
  void warnsOfALockAcrossASuspension() {
    expect(
        """
        @Coroutine Routine<Void> locked(java.util.concurrent.locks.ReentrantLock lock) {
          try {
            Co.yield(); // warning: A Lock is held
            return locked(lock); // warning: A Lock is held
          } finally {
            Co.yield(); // warning: A Lock is held
            lock.unlock();
            Co.yield();
          }
        }
        """);
  }

  @Test
  void warnsOfWhatABlockDrops() {
    expect(
        """
        void open(dev.coyield.Scope ui, dev.coyield.Channel<String> out, dev.coyield.Job<?> job) {
          ui.launch(() -> out.send("hello")); // warning: does nothing until it is awaited
          ui.launch(job::join); // warning: does nothing until it is awaited
          ui.launch(() -> out.offer("hello"));
        }
        """);
  }

  @Test
  void warnsOfAPermitThatIsYielded() {
    expect(
        """
        @Coroutine Routine<Void> enter(dev.coyield.Permits door, Routine<?> other) {
          Co.yield(door.acquire()); // warning: drops the permit
          Co.yield(Routine.timeout(1, door.acquire())); // warning: drops the permit
          Co.yield(other);
          Co.await(door.acquire()).close();
          return Co.done();
        }
        """);
  }

  @Test
  void refusesAClosingLoopThatWouldCrashJavac() {
    expect(
        """
        @Coroutine Routine<Long> sum(long total, Iterable<Long> some, Set<Long> others) {
          total += switch (1) { default -> { for (long n : others) yield n; yield 0; } };
          long first = switch (1) { default -> { for (long n : some) yield n; yield 0; } };
          total += switch (1) { default -> { for (long n : some) yield n; yield 0; } }; // error: Assign the switch
          return Co.result(total + first);
        }
        """);
  }
}
