package dev.coyield.processor.tree;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that goes into one generated source, but for the machines.
 *
 * @param origins the class that holds the line tables
 * @param view the class that holds the stand-ins
 * @param standIns classes that exist only until linking, by name
 * @param functions methods that exist only until linking, such as {@code view}
 * @param shadowing simple names that mean something else somewhere in the machines
 */
public record MachineFile(
    ClassRef name,
    ClassRef owner,
    String sourceFileName,
    ClassRef origins,
    ClassRef view,
    Map<ClassRef, Outline> standIns,
    List<Outline.Signature> functions,
    Set<String> shadowing) {}
