package dev.coyield.builds;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes the {@code game.jar} of a folder, and the runtime, through a tool. Each method returns the
 * name of the jar that it has written. Android's tools write class files, so that a JVM can run
 * them.
 */
record Shrinkers(Path work) {
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  String d8() throws Exception {
    return android("D8", "d8.jar", "--min-api", "26");
  }

  /** The name of the build is also the package into which it moves the classes. */
  String r8(String build, String rules) throws Exception {
    Files.writeString(work.resolve(build + ".pro"), rules + "-repackageclasses " + build + "\n");
    return android("R8", build + ".jar", "--release", "--pg-conf", build + ".pro");
  }

  private String android(String tool, String output, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(QUICK_START, "-cp", Packaged.R8.toString()));
    arguments.addAll(List.of("com.android.tools.r8." + tool, "--classfile", "--output", output));
    arguments.addAll(List.of("--lib", System.getProperty("java.home")));
    arguments.addAll(List.of(options));
    arguments.addAll(List.of("game.jar", Packaged.RUNTIME.toString()));
    Run.jdk(work, "java", arguments.toArray(String[]::new)).assertSuccess();
    return output;
  }

  String proGuard(String build, String rules) throws Exception {
    Files.writeString(
        work.resolve(build + ".pro"),
        """
        -injars game.jar(!module-info.class)
        -injars '%s'(!module-info.class,!META-INF/**)
        -outjars %s.jar
        -libraryjars <java.home>/jmods/java.base.jmod(!**.jar;!module-info.class)
        -include 'jar:%s!/META-INF/proguard/coyield.pro'
        -repackageclasses %s
        -allowaccessmodification
        """
                .formatted(Packaged.RUNTIME, build, Packaged.RUNTIME.toUri(), build)
            + rules);
    String classPath =
        Stream.of(
                Packaged.jar("com.guardsquare", "proguard-base", "7.8.2"),
                Packaged.jar("com.guardsquare", "proguard-core", "9.2.0"),
                Packaged.jar("org.jetbrains.kotlin", "kotlin-metadata-jvm", "2.2.0"),
                Packaged.jar("org.jetbrains.kotlin", "kotlin-stdlib", "2.2.0"),
                Packaged.jar("org.apache.logging.log4j", "log4j-api", "2.24.2"),
                Packaged.jar("org.apache.logging.log4j", "log4j-core", "2.24.2"))
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    Run.jdk(work, "java", QUICK_START, "-cp", classPath, "proguard.ProGuard", "@" + build + ".pro")
        .assertSuccess();
    return build + ".jar";
  }
}
