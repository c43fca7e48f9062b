import static support.Script.*;

import dev.coyield.*;
import java.io.*;
import java.util.stream.*;

/** Closures that can be serialised in plain Java can be in a coroutine too. */
public class Serialisation {
  private static String shout(String text) { return text + "!"; }
  private record Word(String text) implements Serializable {}

  static Object roundTrip(Object value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
      @Override protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
        return Class.forName(type.getName(), false, Serialisation.class.getClassLoader());
      }
    }.readObject();
  }

  interface Speaker extends Serializable { String speak(String text); }

  @Coroutine
  public static Routine<?> run() throws Exception {
    String name = Co.await(later("name"));
    Word word = new Word("word");
    Co.yield();
    say(((Speaker) roundTrip((Speaker) text -> shout(text + name))).speak("a"));
    say(((Speaker) roundTrip((Speaker) text -> text + word.text())).speak("b"));
    say(((Speaker) roundTrip((Speaker) Serialisation::shout)).speak("c"));
    @SuppressWarnings("serial")
    Speaker anonymous = new Speaker() { public String speak(String text) { return text + name; } };
    say(((Speaker) roundTrip(anonymous)).speak("d"));
    return Co.result(null);
  }
}
