package dev.coyield.behaviour.saving;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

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

  static Kryo kryo() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    kryo.addDefaultSerializer(Throwable.class, JavaSerializer.class);
    return kryo;
  }
}
