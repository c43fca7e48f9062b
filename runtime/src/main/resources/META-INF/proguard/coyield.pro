# The nullness annotations are needed only to compile the runtime.
-dontwarn org.jspecify.annotations.**
