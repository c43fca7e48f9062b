# The nullness annotations are needed only to compile the runtime.
-dontwarn org.jspecify.annotations.**

# Saved games hold these classes and fields by name, and Kryo calls their constructors.
-keep,allowshrinking class dev.coyield.Snapshot, dev.coyield.InnerScope, dev.coyield.Scope$Hold,
    dev.coyield.Job, dev.coyield.Job$*, dev.coyield.Signal, dev.coyield.Channel,
    dev.coyield.Channel$*, dev.coyield.Waits$*, dev.coyield.Phase, dev.coyield.Routine$Winner
-keepclassmembers class dev.coyield.Snapshot, dev.coyield.Scope, dev.coyield.InnerScope,
    dev.coyield.Scope$Hold,  dev.coyield.Job, dev.coyield.Job$*,
    dev.coyield.Signal, dev.coyield.Channel, dev.coyield.Channel$*, dev.coyield.Waits$*,
    dev.coyield.Phase, dev.coyield.Routine$Winner {
  !transient <fields>;
  <init>(...);
  public static **[] values();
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
