package dev.coyield.processor.analyse;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Opens the JDK's unexported packages to the scratch compiler. A processor cannot see the build's
 * options, so all are opened once a source names one that the build has opened.
 */
public final class ConcealedPackages {
  private static final Pattern INTERNAL_NAME =
      Pattern.compile("(package\\s+)?\\b((?:sun|com\\.sun|jdk)(?:\\.[a-z][a-z0-9_]*)+)");

  private ConcealedPackages() {}

  static List<String> optionsFor(List<ScratchSource> sources, Predicate<String> isOpenToUser) {
    Set<String> named = new HashSet<>();
    Set<String> declared = new HashSet<>();
    for (ScratchSource source : sources) {
      String text = source.getCharContent(true).toString();
      if (text.contains("sun.") || text.contains("jdk.")) {
        for (Matcher name = INTERNAL_NAME.matcher(text); name.find(); ) {
          (name.group(1) == null ? named : declared).add(name.group(2));
        }
      }
    }
    if (named.isEmpty()) {
      return List.of();
    }
    Map<String, String> concealed = modulesOfConcealedPackages();
    // A library may have a package of the same name, which the JDK's would then hide.
    concealed.keySet().removeAll(declared);
    if (named.stream().filter(concealed::containsKey).noneMatch(isOpenToUser)) {
      return List.of();
    }
    return exports(concealed, "ALL-UNNAMED");
  }

  /** The options that open every such package to a module. */
  public static List<String> exportAllTo(String module) {
    return exports(modulesOfConcealedPackages(), module);
  }

  private static List<String> exports(Map<String, String> modulesByPackage, String to) {
    return modulesByPackage.entrySet().stream()
        .map(each -> "--add-exports=" + each.getValue() + "/" + each.getKey() + "=" + to)
        .toList();
  }

  private static Map<String, String> modulesOfConcealedPackages() {
    Map<String, String> modules = new TreeMap<>();
    for (ModuleReference reference : ModuleFinder.ofSystem().findAll()) {
      ModuleDescriptor module = reference.descriptor();
      Set<String> packages = new HashSet<>(module.packages());
      module.exports().stream()
          .filter(export -> !export.isQualified())
          .forEach(export -> packages.remove(export.source()));
      packages.forEach(name -> modules.put(name, module.name()));
    }
    return modules;
  }
}
