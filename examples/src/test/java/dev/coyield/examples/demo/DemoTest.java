package dev.coyield.examples.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DemoTest {
  private record Event(double time, long frame, String text) {
    static Event parse(String line) {
      String[] columns = line.strip().split("s? +", 3);
      return new Event(Double.parseDouble(columns[0]), Long.parseLong(columns[1]), columns[2]);
    }
  }

  @Test
  void printsTheTimelineAndWhereTheGeneratedSourceIs() throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    new Demo(new PrintStream(output, true, UTF_8)).run();
    List<String> lines = output.toString(UTF_8).lines().toList();
    List<Event> events = lines.subList(1, lines.size() - 2).stream().map(Event::parse).toList();

    assertEquals(
        List.of(
            "waiting for one second",
            "one second has passed",
            "one frame later",
            "another frame later",
            "quest: sets out",
            "dungeon: enters",
            "chest: holds 30 gold",
            "chest: holds 12 gold",
            "dungeon: leaves",
            "quest: returns with 42 gold",
            "charger: plugged in",
            "custom wait: the battery is half full",
            "end of the same frame",
            "charger: unplugged by its finally block",
            "stopped the charger by name",
            "generator: [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]"),
        events.stream().map(Event::text).toList());
    assertTrue(events.get(1).time() >= 1);
    assertEquals(events.get(1).frame() + 1, events.get(2).frame());
    assertEquals(events.get(1).frame() + 2, events.get(3).frame());
    assertEquals(events.get(7).frame(), events.get(9).frame(), "returning costs no frame");
    assertEquals(events.get(11).frame(), events.get(12).frame());

    String path = lines.get(lines.size() - 1).replace("The state machines are in ", "");
    assertTrue(Files.readString(Path.of(path)).contains("class Demo_Coroutines"));
  }
}
