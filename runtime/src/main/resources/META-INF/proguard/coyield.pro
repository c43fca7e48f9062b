# The nullness annotations are needed only to compile the runtime.
-dontwarn org.jspecify.annotations.**

# Saved games hold these classes and fields by name, and Kryo calls their constructors.
-keep,allowshrinking class dev.coyield.Snapshot, dev.coyield.InnerScope, dev.coyield.Scope$Hold,
    dev.coyield.Job, dev.coyield.Job$*, dev.coyield.Signal, dev.coyield.Channel,
    dev.coyield.Channel$*, dev.coyield.Waits$*, dev.coyield.Phase, dev.coyield.Routine$Winner
-keepclassmembers class dev.coyield.Snapshot, dev.coyield.Scope, dev.coyield.InnerScope,
    dev.coyield.Scope$Hold, dev.coyield.Fiber, dev.coyield.Job, dev.coyield.Job$*,
    dev.coyield.Signal, dev.coyield.Channel, dev.coyield.Channel$*, dev.coyield.Waits$*,
    dev.coyield.Phase, dev.coyield.Routine$Winner {
  !transient <fields>;
  <init>(...);
  public static **[] values();
}
