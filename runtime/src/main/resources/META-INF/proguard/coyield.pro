# The nullness annotations are needed only to compile the runtime.
-dontwarn org.jspecify.annotations.**

# Java serialisation and Kryo hold these classes and fields by name, and call their constructors.
-keep,allowshrinking class dev.coyield.Snapshot, dev.coyield.SnapshotContents,
    dev.coyield.InnerScope, dev.coyield.Scope$Hold, dev.coyield.Co$Effect,
    dev.coyield.Job, dev.coyield.Job$*, dev.coyield.Signal, dev.coyield.Channel,
    dev.coyield.Channel$*, dev.coyield.StoredChannel, dev.coyield.Permits, dev.coyield.Permits$Permit,
    dev.coyield.Waits$*, dev.coyield.Phase, dev.coyield.Routine$Winner, dev.coyield.*Exception
-keepclassmembers class dev.coyield.Snapshot, dev.coyield.SnapshotContents, dev.coyield.Scope,
    dev.coyield.InnerScope, dev.coyield.Scope$Hold, dev.coyield.Co$Effect,
    dev.coyield.Job, dev.coyield.Job$*, dev.coyield.Signal, dev.coyield.Channel,
    dev.coyield.Channel$*, dev.coyield.StoredChannel, dev.coyield.Permits, dev.coyield.Permits$Permit,
    dev.coyield.Waits$*, dev.coyield.Phase, dev.coyield.Routine$Winner, dev.coyield.*Exception {
  !transient <fields>;
  <init>(...);
  public static **[] values();
  private void writeObject(java.io.ObjectOutputStream);
  private void readObject(java.io.ObjectInputStream);
}

# They also name the element class of an array.
-keep,allowshrinking class dev.coyield.Awaitable, dev.coyield.Scope, dev.coyield.Wait

# Java serialisation calls the constructor of the first superclass that is not serialisable.
-keepclassmembers class dev.coyield.engine.BaseJob, dev.coyield.engine.BaseHold,
    dev.coyield.engine.Resource, dev.coyield.engine.WaitSource {
  <init>();
}

# A saved game finds its coroutines through the name of a generated class, which holds its own
# instance in a static field.
-keep class dev.coyield.spi.Catalogue, dev.coyield.spi.save.BaseCatalogue
-keep class * extends dev.coyield.spi.Catalogue {
  static dev.coyield.spi.Catalogue *;
}

# Serialisers find these by name.
-keep class dev.coyield.spi.CopiedEntry, dev.coyield.spi.save.EntryCopy {
  <fields>;
  <init>();
}
-keepclassmembers class dev.coyield.spi.save.SavedLambda {
  java.lang.Object writeReplace();
}
