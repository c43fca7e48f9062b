/** Coroutines and generators for Java: the API, the scheduler and a scheduler for tests. */
@SuppressWarnings("module") // Kryo is optional.
module dev.coyield {
  requires static org.jspecify;

  exports dev.coyield;
  exports dev.coyield.spi;
  exports dev.coyield.spi.generator;
  exports dev.coyield.spi.machine;
  exports dev.coyield.spi.save;
  exports dev.coyield.test;

  // Kryo looks at the fields of snapshots and shells, and of their superclasses.
  opens dev.coyield to
      com.esotericsoftware.kryo,
      com.esotericsoftware.kryo.kryo5;
  opens dev.coyield.engine to
      com.esotericsoftware.kryo,
      com.esotericsoftware.kryo.kryo5;
  opens dev.coyield.spi.generator to
      com.esotericsoftware.kryo,
      com.esotericsoftware.kryo.kryo5;
  opens dev.coyield.spi.machine to
      com.esotericsoftware.kryo,
      com.esotericsoftware.kryo.kryo5;
  opens dev.coyield.spi.save to
      com.esotericsoftware.kryo,
      com.esotericsoftware.kryo.kryo5;
  opens dev.coyield.spi to
      com.esotericsoftware.kryo,
      com.esotericsoftware.kryo.kryo5;
}
