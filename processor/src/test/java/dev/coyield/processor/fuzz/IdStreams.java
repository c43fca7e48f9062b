package dev.coyield.processor.fuzz;

import dev.coyield.Scope;
import dev.coyield.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Sends a scope through Java serialisation, with an id for each of the program's own objects. */
final class IdStreams {
  private record Id(int index) implements Serializable {}

  private IdStreams() {}

  /** Each string on the way, and so each description of a point, goes through {@code edit}. */
  static Snapshot copy(Scope scope, UnaryOperator<String> edit)
      throws IOException, ClassNotFoundException {
    // The arrays that two snapshots share are the program's.
    Set<Object> seenBefore = Collections.newSetFromMap(new IdentityHashMap<>());
    write(
        scope.snapshot(),
        object -> {
          seenBefore.add(object);
          return isStored(object) || object.getClass().isArray() ? object : null;
        });
    List<Object> known = new ArrayList<>();
    byte[] bytes =
        write(
            scope.snapshot(),
            object -> {
              if (object instanceof String text) {
                return edit.apply(text);
              } else if (isStored(object)
                  || (object.getClass().isArray() && !seenBefore.contains(object))) {
                return object;
              }
              known.add(object);
              return new Id(known.size() - 1);
            });
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object object) {
            return object instanceof Id id ? known.get(id.index()) : object;
          }
        }) {
      return (Snapshot) in.readObject();
    }
  }

  /** A stream never sees a {@code List.of} itself, but the proxy that it writes in its place. */
  private static boolean isStored(Object object) {
    return object.getClass().getName().equals("java.util.CollSer")
        || object instanceof String
        || object instanceof Number
        || object instanceof Boolean
        || object instanceof Character
        || object.getClass().getPackageName().equals(Snapshot.class.getPackageName());
  }

  private static byte[] write(Snapshot snapshot, UnaryOperator<Object> replace) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object object) {
            return replace.apply(object);
          }
        }) {
      out.writeObject(snapshot);
    }
    return bytes.toByteArray();
  }
}
