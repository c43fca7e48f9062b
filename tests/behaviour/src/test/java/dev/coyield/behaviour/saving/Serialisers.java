package dev.coyield.behaviour.saving;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.coyield.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** The two serialisers that saved games are promised to work with. */
enum Serialisers {
  JAVA,
  KRYO;

  byte[] write(Object graph) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (this == KRYO) {
      try (Output out = new Output(bytes)) {
        kryo().writeClassAndObject(out, graph);
      }
    } else {
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(graph);
      }
    }
    return bytes.toByteArray();
  }

  Object read(byte[] bytes) throws IOException, ClassNotFoundException {
    if (this == KRYO) {
      return kryo().readClassAndObject(new Input(bytes));
    }
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      in.setObjectInputFilter(ObjectInputFilter.Config.createFilter("maxarray=100000"));
      return in.readObject();
    }
  }

  /** Writes by Java serialisation, with each object in place of another. */
  static byte[] write(Object graph, UnaryOperator<Object> replacement) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object object) {
            return replacement.apply(object);
          }
        }) {
      out.writeObject(graph);
    }
    return bytes.toByteArray();
  }

  /** Returns a copy in which texts have been replaced, and whose checksums are right again. */
  static Snapshot forged(Snapshot snapshot, UnaryOperator<Object> replacement) throws Exception {
    Snapshot copy = JAVA.copy(snapshot);
    Field field = Snapshot.class.getDeclaredField("objects");
    field.setAccessible(true);
    Object[] objects = (Object[]) field.get(copy);
    long[] numbers = (long[]) objects[0];
    for (int i = 0; i < objects.length; i++) {
      int hash = objects[i].hashCode();
      objects[i] = replacement.apply(objects[i]);
      long change = Integer.toUnsignedLong(hash ^ objects[i].hashCode());
      Arrays.setAll(numbers, n -> (int) numbers[n] == hash ? numbers[n] ^ change : numbers[n]);
    }
    long sum = numbers.length;
    for (int i = 0; i < numbers.length - 1; i++) {
      sum = Long.rotateLeft(sum, 7) + numbers[i] * 0x9E3779B97F4A7C15L;
    }
    numbers[numbers.length - 1] = sum;
    return copy;
  }

  @SuppressWarnings("unchecked")
  <T> T copy(T graph) throws IOException, ClassNotFoundException {
    return (T) read(write(graph));
  }

  /** The settings with which the stored saves were written. */
  static Kryo kryo() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    kryo.addDefaultSerializer(Throwable.class, JavaSerializer.class);
    return kryo;
  }
}
