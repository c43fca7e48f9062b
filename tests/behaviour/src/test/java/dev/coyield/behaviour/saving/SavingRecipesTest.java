package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.Saveable;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.Wait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the recipes of docs/saving.md, whose snippets stand here word for word. */
final class SavingRecipesTest {
  @SuppressWarnings({"UnusedLabel", "LabelledBreakTarget"})
  static class World implements Serializable {
    private static final long serialVersionUID = 1;

    final Signal<String> wolfKilled = new Signal<>();
    int gold;

    @Saveable
    @Coroutine
    Routine<Void> wolfQuest(int reward) {
      for (int kills = 0; kills < 3; kills++) {
        hunt:
        Co.yield(wolfKilled);
      }
      gold += reward;
      rich:
      Co.yield(Wait.until(() -> gold >= 2 * reward));
      return Co.done();
    }
  }

  record Save(World world, Snapshot snapshot) implements Serializable {}

  static final ObjectInputFilter FILTER =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=100;maxarray=2000000;maxbytes=100000000;"
              + "dev.coyield.**;java.lang.*;java.util.*;mygame.**;!*");

  record Id(String name) implements Serializable {}

  record Moment(Snapshot snapshot, int gold) {}

  @TempDir Path folder;

  private final Scheduler scheduler = new Scheduler();
  private World world = new World();
  private Scope level = scheduler.newScope();

  @BeforeEach
  void killTheFirstWolf() {
    level.start("wolves", world.wolfQuest(5));
    world.wolfKilled.fire("grey");
  }

  private void assertThatTwoWolvesAreLeft() {
    world.wolfKilled.fire("black");
    assertThat(world.gold).isEqualTo(0);
    world.wolfKilled.fire("white");
    assertThat(world.gold).isEqualTo(5);
    world.gold = 10;
    scheduler.update(1);
    assertThat(level.jobs()).isEmpty();
  }

  @Test
  void javaSerialisation() throws Exception {
    Path file = folder.resolve("slot1.sav");
    try (var out = new ObjectOutputStream(Files.newOutputStream(file))) {
      out.writeObject(new Save(world, level.snapshot()));
    }

    try (var in = new ObjectInputStream(Files.newInputStream(file))) {
      in.setObjectInputFilter(FILTER);
      Save save = (Save) in.readObject();
      Scope loaded = scheduler.restore(save.snapshot());
      level.close();
      level = loaded;
      world = save.world();
    }
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void theFilterPassesEveryStoredKindAndNoOtherClass() throws Exception {
    byte[] game = Serialisers.JAVA.write(StoredGame.begin(scheduler));
    assertThat(read(game, UnaryOperator.identity())).isInstanceOf(StoredGame.class);
    byte[] other = Serialisers.JAVA.write(URI.create("save:1"));
    assertThrows(InvalidClassException.class, () -> read(other, UnaryOperator.identity()));
  }

  @Test
  void kryo() throws Exception {
    Path file = folder.resolve("slot1.kryo");
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    kryo.addDefaultSerializer(Throwable.class, JavaSerializer.class);

    try (var out = new Output(Files.newOutputStream(file))) {
      kryo.writeObject(out, new Save(world, level.snapshot()));
    }

    try (var in = new Input(Files.newInputStream(file))) {
      Save save = kryo.readObject(in, Save.class);
      level = scheduler.restore(save.snapshot());
      world = save.world();
    }
    assertThatTwoWolvesAreLeft();
  }

  static byte[] write(Snapshot snapshot, UnaryOperator<Object> toId) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object object) {
            return toId.apply(object);
          }
        }) {
      out.writeObject(snapshot);
    }
    return bytes.toByteArray();
  }

  static Object read(byte[] bytes, UnaryOperator<Object> fromId)
      throws IOException, ClassNotFoundException {
    try (var in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          {
            enableResolveObject(true);
            setObjectInputFilter(FILTER);
          }

          @Override
          protected Object resolveObject(Object object) {
            return fromId.apply(object);
          }
        }) {
      return in.readObject();
    }
  }

  @Test
  void jsonWithIds() throws Exception {
    var ids = new IdentityHashMap<Object, Object>();
    ids.put(world, new Id("world"));
    ids.put(world.wolfKilled, new Id("wolfKilled"));
    byte[] bytes = write(level.snapshot(), object -> ids.getOrDefault(object, object));
    String scripts = Base64.getEncoder().encodeToString(bytes); // one string field of your JSON

    world = new World();

    Map<String, Object> objects = Map.of("world", world, "wolfKilled", world.wolfKilled);
    Object snapshot =
        read(
            Base64.getDecoder().decode(scripts),
            object -> object instanceof Id id ? objects.get(id.name()) : object);
    level = scheduler.restore((Snapshot) snapshot);
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void rollback() {
    Deque<Moment> history = new ArrayDeque<>();
    for (int frame = 0; frame < 3; frame++) {
      history.addLast(new Moment(level.snapshot(), world.gold));
      if (history.size() > 300) {
        history.removeFirst();
      }
      scheduler.update(1 / 60.0);

      world.wolfKilled.fire("another");
    }
    assertThat(world.gold).isEqualTo(5);

    Moment past = history.getFirst();
    scheduler.restore(past.snapshot());
    world.gold = past.gold();
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void misfits() throws Exception {
    Snapshot snapshot =
        (Snapshot)
            read(write(level.snapshot(), each -> each == world ? "gone" : each), each -> each);
    level.close();
    List<String> log = new ArrayList<>();

    List<String> lost = new ArrayList<>();
    level =
        scheduler.restore(
            snapshot,
            (job, why) -> {
              log.add(why.getMessage());
              lost.add(job.name());
            });
    if (lost.contains("wolves")) {
      level.start("wolves", world.wolfQuest(5));
    }

    assertThat(log.get(0)).contains("wolfQuest(SavingRecipesTest.java:");
    world.wolfKilled.fire("grey");
    assertThatTwoWolvesAreLeft();
  }
}
