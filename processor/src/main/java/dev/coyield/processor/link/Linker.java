package dev.coyield.processor.link;

import dev.coyield.processor.tree.ClassRef;
import dev.coyield.processor.tree.LinkPlan;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Links each class on its own, as soon as javac has written it. */
public final class Linker {
  private static final int MAJOR_VERSION_OFFSET = 7;

  /** An owner's plan, with the classes that its generated source names. */
  private record Planned(LinkPlan plan, Set<ClassRef> namedClasses) {}

  private final Map<String, Planned> byOwner = new LinkedHashMap<>();
  private final Map<String, LinkPlan> byGenerated = new HashMap<>();
  private final Map<String, Map<String, Accessor>> accessorsByHost = new HashMap<>();
  private final Set<String> linked = new HashSet<>();

  public void add(LinkPlan plan, Set<ClassRef> namedClasses) {
    byOwner.put(plan.owner().internalName(), new Planned(plan, namedClasses));
    byGenerated.put(plan.generated().internalName(), plan);
    plan.redirects()
        .forEach(
            (site, redirect) -> {
              for (Accessor accessor : Accessor.allFor(site, redirect, plan)) {
                accessorsByHost
                    .computeIfAbsent(redirect.host(), host -> new TreeMap<>())
                    .putIfAbsent(accessor.name() + accessor.descriptor(), accessor);
              }
            });
  }

  public boolean isGenerated(ClassRef name) {
    return byGenerated.containsKey(name.internalName());
  }

  /** Whether a class has anything to do with a coroutine. The names are those of {@link #link}. */
  public boolean concerns(String name, String topLevel) {
    return byGenerated.containsKey(topLevel)
        || byOwner.containsKey(name)
        || accessorsByHost.containsKey(name);
  }

  /**
   * Links a class, if it has anything to do with a coroutine.
   *
   * @param name the class's name in class files
   * @param topLevel the same for its top-level class
   * @return the size in bytes of its {@code resume} method if it is a machine, or else 0
   */
  public int link(String name, String topLevel, ClassOutput files) throws IOException {
    LinkPlan generatedBy = byGenerated.get(topLevel);
    Planned owned = byOwner.get(name);
    Collection<Accessor> accessors = accessorsByHost.getOrDefault(name, Map.of()).values();
    int resumeSize = 0;
    if (generatedBy != null && MachinePatch.isStandIn(name, generatedBy)) {
      files.delete(name);
    } else if (generatedBy != null) {
      MachinePatch patch = new MachinePatch(generatedBy);
      files.write(name, patch(files.read(name), patch::apply));
      resumeSize = patch.resumeSize();
    } else if (owned != null) {
      OwnerPatch patch = new OwnerPatch(owned.plan(), owned.namedClasses(), accessors);
      Function<ClassReader, byte[]> whole =
          files.needsOriginalBodies()
              ? reader -> OriginalBodies.addTo(patch.apply(reader), reader, owned.plan())
              : patch::apply;
      files.write(name, patch(files.read(name), whole));
    } else if (!accessors.isEmpty()) {
      files.write(name, patch(files.read(name), new OwnerPatch(null, Set.of(), accessors)::apply));
    } else {
      return 0;
    }
    linked.add(name);
    return resumeSize;
  }

  /** ASM refuses class files newer than itself, but nothing here depends on the version. */
  private static byte[] patch(byte[] original, Function<ClassReader, byte[]> patch) {
    byte[] readable = original.clone();
    readable[MAJOR_VERSION_OFFSET] = Opcodes.V17;
    byte[] patched = patch.apply(new ClassReader(readable));
    patched[MAJOR_VERSION_OFFSET] = original[MAJOR_VERSION_OFFSET];
    return patched;
  }

  /** The owners of which some class was not linked, because javac stopped or a patch failed. */
  public List<LinkPlan> unfinished() {
    return byOwner.values().stream().map(Planned::plan).filter(plan -> !isWhole(plan)).toList();
  }

  private boolean isWhole(LinkPlan plan) {
    return linked.contains(plan.owner().internalName())
        && linked.contains(plan.generated().internalName())
        && plan.entries().stream()
            .allMatch(entry -> linked.contains(entry.machine().internalName()));
  }
}
