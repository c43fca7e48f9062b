# A saved game finds its coroutines through the name of a generated class, which holds its own
# instance in a static field.
-keep class dev.coyield.spi.Catalogue
-keep class * extends dev.coyield.spi.Catalogue {
  static dev.coyield.spi.Catalogue *;
}

# Serialisers find these by name.
-keep class dev.coyield.spi.CopiedEntry {
  <fields>;
  <init>();
}
-keepclassmembers class dev.coyield.spi.SavedLambda {
  java.lang.Object writeReplace();
}
