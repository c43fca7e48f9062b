package dev.coyield.processor.link;

import dev.coyield.processor.tree.LinkPlan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Gives the local classes in a plan the names that the user's javac has chosen. */
final class RealNames {
  private final Remapper names;

  private RealNames(Map<String, String> names) {
    this.names = new SimpleRemapper(Opcodes.ASM9, names);
  }

  static LinkPlan of(LinkPlan plan, CompiledFacts facts) {
    Map<String, String> real = new HashMap<>();
    plan.localClasses()
        .forEach(
            (name, local) -> {
              String compiled = facts.classNames().get(local.end());
              if (compiled == null) {
                throw new Unlinkable(
                    plan.entries().get(0).machine().internalName(),
                    "Another processor has changed a local class beside a block of this class. Make it a member class.");
              }
              real.put(name, compiled);
            });
    return real.isEmpty() ? plan : new RealNames(real).rename(plan);
  }

  private LinkPlan rename(LinkPlan plan) {
    return new LinkPlan(
        plan.owner(),
        plan.generated(),
        plan.view(),
        plan.entries().stream().map(this::rename).toList(),
        mapped(plan.realTypes(), key -> key, names::mapType),
        mapped(plan.redirects(), this::rename, this::rename),
        plan.views(),
        mapped(plan.initialisers(), key -> key, names::mapType),
        mapped(plan.localClasses(), names::mapType, local -> local),
        mapped(
            plan.creations(),
            key -> key,
            each ->
                new LinkPlan.Creation(
                    each.isInnerMember(), rename(each.captures()), each.borrowed())));
  }

  private static <K, V> Map<K, V> mapped(
      Map<K, V> map, UnaryOperator<K> keys, UnaryOperator<V> values) {
    Map<K, V> mapped = new LinkedHashMap<>();
    map.forEach((key, value) -> mapped.put(keys.apply(key), values.apply(value)));
    return mapped;
  }

  private LinkPlan.Entry rename(LinkPlan.Entry entry) {
    LinkPlan.Block block = entry.block();
    if (block == null) {
      return entry;
    }
    return new LinkPlan.Entry(
        entry.name(),
        entry.descriptor(),
        entry.factory(),
        entry.machine(),
        entry.kind(),
        entry.line(),
        new LinkPlan.Block(
            block.position(),
            names.mapType(block.host()),
            block.isNested(),
            rename(block.captures()),
            block.classes().stream().map(names::mapType).toList()));
  }

  private List<LinkPlan.Capture> rename(List<LinkPlan.Capture> captures) {
    return captures.stream()
        .map(
            each ->
                each.isInstance() ? new LinkPlan.Capture(names.mapType(each.name()), true) : each)
        .toList();
  }

  private LinkPlan.Member rename(LinkPlan.Member member) {
    String descriptor = member.descriptor();
    return new LinkPlan.Member(
        names.mapType(member.owner()),
        member.name(),
        descriptor.startsWith("(") ? names.mapMethodDesc(descriptor) : names.mapDesc(descriptor));
  }

  private LinkPlan.Redirect rename(LinkPlan.Redirect redirect) {
    return new LinkPlan.Redirect(
        redirect.route(),
        rename(redirect.member()),
        redirect.inInterface(),
        redirect.isStatic(),
        redirect.isFinal(),
        names.mapType(redirect.host()),
        redirect.hostIsInterface());
  }
}
