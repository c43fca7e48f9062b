package dev.coyield.behaviour.saving;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CompatibleFieldSerializer;
import com.esotericsoftware.kryo.serializers.EnumNameSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.coyield.Channel;
import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Routine;
import dev.coyield.SaveIds;
import dev.coyield.Saveable;
import dev.coyield.SavedRoutine;
import dev.coyield.Scheduler;
import dev.coyield.Scope;
import dev.coyield.Signal;
import dev.coyield.Snapshot;
import dev.coyield.SnapshotException;
import dev.coyield.test.ShippedScripts;
import dev.coyield.test.TestScheduler;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the recipes of docs/saving.md, whose snippets stand here word for word. */
@SuppressWarnings({"serial", "try"})
final class SavingRecipesTest {
  static final class Npc implements Serializable {
    final String name;
    Spot place = new Spot(0);

    Npc(String name) {
      this.name = name;
    }
  }

  record Spot(int x) implements Serializable {}

  static class World implements Serializable {
    final Signal<String> wolfKilled = new Signal<>();
    final Signal<Void> advance = new Signal<>();
    transient Npc smith = new Npc("smith");
    String shown = "";
    int gold;

    Npc npc(String name) {
      return name.equals(smith.name) ? smith : null;
    }

    void writeTo(DataOutputStream out) throws IOException {
      out.writeInt(gold);
    }

    static World readFrom(DataInputStream in) throws IOException {
      World world = new World();
      world.gold = in.readInt();
      return world;
    }

    @Saveable
    @Coroutine
    Routine<Void> wolfQuest(int reward) {
      try (Channel<String> kills = wolfKilled.listen()) {
        for (int count = 0; count < 3; count++) {
          Co.await(kills.receive());
        }
      }
      gold += reward;
      return Co.done();
    }

    @Saveable
    @Coroutine
    Routine<Void> walk(Npc npc, Object goal) {
      Co.yield();
      npc.place = (Spot) goal;
      return Co.done();
    }

    @Saveable
    @Coroutine
    Routine<Void> say(String line) {
      try (Co.Effect box = Co.effect(() -> show(line), () -> hide())) {
        Co.yield(advance);
      }
      return Co.done();
    }

    void show(String line) {
      shown = line;
    }

    void hide() {
      shown = "";
    }

    @Coroutine
    Routine<Void> killTwoAtOnce() {
      wolfKilled.fire("black");
      wolfKilled.fire("white");
      return Co.done();
    }
  }

  static SaveIds ids(World world) {
    return new SaveIds()
        .put("world", world)
        .put("wolfKilled", world.wolfKilled)
        .putAll(Npc.class, npc -> npc.name, world::npc)
        .byValue(Spot.class);
  }

  record Save(World world, Snapshot snapshot) implements Serializable {}

  static final ObjectInputFilter FILTER =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=100;maxarray=2000000;maxbytes=100000000;dev.coyield.**;mygame.**;java.lang.*;java.util.*;java.time.*;"
              + "java.io.IOException;java.util.concurrent.CancellationException;!*");

  record Moment(Snapshot snapshot, int gold) {}

  @TempDir Path folder;

  private final Scheduler scheduler = new Scheduler();
  private final Deque<Moment> history = new ArrayDeque<>();
  private World world = new World();
  private Scope level = scheduler.newScope();

  @BeforeEach
  void killTheFirstWolf() {
    level.start(world.wolfQuest(5));
    world.wolfKilled.fire("grey");
  }

  private void assertThatTwoWolvesAreLeft() {
    assertThat(scheduler.jobs()).hasSize(1);
    world.wolfKilled.fire("black");
    assertThat(world.gold).isEqualTo(0);
    world.wolfKilled.fire("white");
    assertThat(world.gold).isEqualTo(5);
    assertThat(scheduler.jobs()).isEmpty();
  }

  @Test
  void theQuestCountsTwoKillsInOneStep() {
    scheduler.start(world.killTwoAtOnce());
    assertThat(world.gold).isEqualTo(5);
  }

  private void quickSave(Path file) throws IOException {
    byte[] scripts = level.snapshot().toBytes(ids(world));
    Path beside = file.resolveSibling(file.getFileName() + ".new");
    try (var out =
        new DataOutputStream(Files.newOutputStream(beside, CREATE, TRUNCATE_EXISTING, SYNC))) {
      world.writeTo(out);
      out.write(scripts);
    }
    Files.move(beside, file, ATOMIC_MOVE);
  }

  private void quickLoad(Path file) throws IOException {
    try (var in = new DataInputStream(Files.newInputStream(file))) {
      World loaded = World.readFrom(in);
      level = level.replaceWith(Snapshot.fromBytes(in.readAllBytes(), ids(loaded)));
      world = loaded;
    }
  }

  @Test
  void aQuickLoadGoesOnInTheLoadedWorldAlone() throws IOException {
    Path file = folder.resolve("slot1.sav");
    quickSave(file);
    level.start(world.walk(world.smith, new Spot(3)));
    quickSave(file);
    World old = world;
    quickLoad(file);
    scheduler.update(1);
    assertThat(world.smith.place).isEqualTo(new Spot(3));
    assertThat(old.smith.place).isEqualTo(new Spot(0));
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void aRefusedSaveLeavesTheLastOneWhole() throws IOException {
    Path file = folder.resolve("slot1.sav");
    quickSave(file);
    level.start(world.walk(world.smith, new Random()));
    assertThrows(SnapshotException.class, () -> quickSave(file));
    quickLoad(file);
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void aRefusedLoadLeavesTheGameRunning() throws IOException {
    Path file = Files.write(folder.resolve("slot1.sav"), new byte[40]);
    assertThrows(SnapshotException.class, () -> quickLoad(file));
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void checkSaves() {
    TestScheduler scheduler = new TestScheduler();
    Scope level = scheduler.newScope();
    scheduler.checkSaves(level, ids(world));
    level.start(world.wolfQuest(5));
    scheduler.advanceFrames(600);

    level.start(world.say("Its signal has no id."));
    assertThrows(SnapshotException.class, () -> scheduler.advanceFrames(1));
  }

  @Test
  void anEffectIsShownAgain() {
    level.start(world.say("Well met."));
    byte[] bytes = level.snapshot().toBytes(ids(world).put("advance", world.advance));
    World loaded = new World();
    level.replaceWith(Snapshot.fromBytes(bytes, ids(loaded).put("advance", loaded.advance)));
    assertThat(List.of(world.shown, loaded.shown)).containsExactly("", "Well met.").inOrder();
  }

  private void playAFrame() {
    history.addLast(new Moment(level.snapshot(), world.gold));
    if (history.size() > 300) {
      history.removeFirst();
    }
    scheduler.update(1 / 60.0);
  }

  private void goBack(int frames) {
    Moment past = history.removeLast();
    for (int i = 1; i < frames && !history.isEmpty(); i++) {
      past = history.removeLast();
    }
    world.gold = past.gold();
    scheduler.restore(past.snapshot());
  }

  @Test
  void aSecondRollbackNeverLandsInAnAbandonedFuture() {
    playAFrame();
    playAFrame();
    scheduler.start(world.killTwoAtOnce());
    playAFrame();
    playAFrame();
    goBack(3);
    playAFrame();
    goBack(2);
    assertThat(history).isEmpty();
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void shippedScripts() throws IOException {
    Path shipped = folder.resolve("scripts.txt");
    Files.writeString(shipped, ShippedScripts.describe(World.class));

    assertEquals(List.of(), ShippedScripts.misfits(Files.readString(shipped)));
    assertThat(Files.readString(shipped)).contains("wolfQuest");
  }

  @Test
  void aMisfitIsStartedAnew() {
    byte[] bytes = level.snapshot().toBytes(ids(world));
    Snapshot snapshot = Snapshot.fromBytes(bytes, new SaveIds());

    level =
        level.replaceWith(
            snapshot,
            (job, why) -> {
              SavedRoutine quest = why.routines().get(0);
              if (quest.method().equals("World.wolfQuest")) {
                job.scope().start(world.wolfQuest((Integer) quest.variables().get("reward")));
              }
            });

    world.wolfKilled.fire("grey");
    assertThatTwoWolvesAreLeft();
  }

  @Test
  void javaSerialisation() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(new Save(world, level.snapshot()));
    }

    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      in.setObjectInputFilter(FILTER);
      Save save = (Save) in.readObject();
      level = level.replaceWith(save.snapshot());
      world = save.world();
    }
    assertThatTwoWolvesAreLeft();
  }

  private static Object filtered(Object graph) throws Exception {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(Serialisers.JAVA.write(graph)))) {
      in.setObjectInputFilter(FILTER);
      return in.readObject();
    }
  }

  @Test
  void theFilterPassesEveryStoredKindAndNoOtherClass() throws Exception {
    assertThat(filtered(StoredGame.begin(scheduler))).isInstanceOf(StoredGame.class);
    assertThat(filtered(StoredSiege.begin(scheduler))).isInstanceOf(StoredSiege.class);
    List<Object> plain =
        new ArrayList<>(
            List.of(new CancellationException(), new IOException(), Duration.ZERO, List.of(1)));
    assertThat((List<?>) filtered(plain)).hasSize(4);
    assertThrows(InvalidClassException.class, () -> filtered(URI.create("save:1")));
  }

  private static Kryo kryo() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    kryo.setDefaultSerializer(CompatibleFieldSerializer.class);
    kryo.addDefaultSerializer(Enum.class, EnumNameSerializer.class);
    kryo.addDefaultSerializer(Throwable.class, JavaSerializer.class);
    return kryo;
  }

  private static byte[] byKryo(Object graph) {
    Output out = new Output(1024, -1);
    kryo().writeClassAndObject(out, graph);
    return out.toBytes();
  }

  @Test
  void kryoWritesEveryStoredKind() {
    Save save =
        (Save) kryo().readClassAndObject(new Input(byKryo(new Save(world, level.snapshot()))));
    level = level.replaceWith(save.snapshot());
    world = save.world();
    assertThatTwoWolvesAreLeft();

    Scheduler first = new Scheduler();
    StoredSiege siege = StoredSiege.begin(first);
    StoredSiege loaded = (StoredSiege) kryo().readClassAndObject(new Input(byKryo(siege)));
    scheduler.restore(loaded.snapshot);
    assertThat(loaded.finish(scheduler)).isEqualTo(siege.finish(first));
  }

  enum Rank1 {
    KNIGHT
  }

  enum Rank2 {
    PAGE,
    KNIGHT
  }

  static final class Hero1 {
    Object rank = Rank1.KNIGHT;
  }

  static final class Hero2 {
    int age;
    Object rank;
  }

  /** Changing the names in the bytes stands for a patch of those classes. */
  @Test
  void kryoLoadsAClassThatHasGainedAFieldAndAnEnumThatHasGainedAConstant() {
    // Kryo sets the highest bit of a short name's last letter.
    byte[] patched =
        new String(byKryo(new Hero1()), StandardCharsets.ISO_8859_1)
            .replaceAll("(Hero|Rank)1", "$12")
            .replaceAll("(Hero|Rank)\\xb1", "$1\u00b2")
            .getBytes(StandardCharsets.ISO_8859_1);
    Hero2 hero = (Hero2) kryo().readClassAndObject(new Input(patched));
    assertThat(List.of(hero.age, hero.rank)).containsExactly(0, Rank2.KNIGHT);
  }
}
