package dev.coyield.processor.ecj;

import java.nio.file.Path;
import java.util.List;

/**
 * How the project is built.
 *
 * @param module the name of the files' module, or empty
 * @param jdkModules the modules of the JDK that it reads
 * @param outputs the folders that hold its own classes from earlier builds
 */
record Settings(
    int release,
    List<String> flags,
    String module,
    List<String> jdkModules,
    List<Path> outputs,
    List<Path> libraries) {}
