package dev.coyield.processor.link;

import dev.coyield.processor.bytecode.ClassSet;
import dev.coyield.processor.bytecode.Instructions;
import dev.coyield.processor.bytecode.Members;
import dev.coyield.processor.tree.LinkPlan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Turns the stand-ins in one owner's generated classes into the real types and members. Those
 * classes join the owner's nest, which lets them use what is private there.
 *
 * <pre>{@code
 * view(self).hp -= 3;       →   self.hp -= 3;
 * View.Node node            →   Guard.Node node
 * outerOfInner(self)        →   self.this$0
 * superOf(self).act();      →   Guard.coyield$call$super$Actor$act(self);
 * }</pre>
 */
final class StandInResolver {
  private final ClassSet classes;
  private final LinkPlan plan;
  private final Accessors accessors;
  private final String generated;
  private final Remapper realTypes;

  StandInResolver(ClassSet classes, LinkPlan plan, Accessors accessors) {
    this.classes = classes;
    this.plan = plan;
    this.accessors = accessors;
    this.generated = plan.generated().internalName();
    this.realTypes = new SimpleRemapper(Opcodes.ASM9, plan.realTypes());
  }

  void resolve() {
    ClassNode view = classes.find(plan.view().internalName());
    if (view != null) {
      classes.remove(classes.withNested(view));
    }
    plan.realTypes().forEach(classes::rename);
    plan.creations().forEach((shadow, how) -> classes.dropTypeArguments(shadow, how.borrowed()));
    ClassNode topLevel = classes.edit(generated);
    topLevel.methods.removeIf(this::isStandInFunction);
    ClassNode nestHost = classes.edit(plan.owner().topLevel().internalName());
    Set<String> machines = new HashSet<>();
    plan.entries().forEach(entry -> machines.add("L" + entry.machine().internalName() + ";"));
    for (ClassNode type : classes.withNested(topLevel)) {
      classes.edit(type.name);
      type.nestMembers = null;
      type.nestHostClass = nestHost.name;
      nestHost.visitNestMember(type.name);
      type.methods.forEach(this::resolve);
      for (FieldNode field : type.fields) {
        // A closure never uses the machine around it, which must not stop its serialisation.
        if (Members.has(field.access, Opcodes.ACC_SYNTHETIC) && machines.contains(field.desc)) {
          field.access |= Opcodes.ACC_TRANSIENT;
        }
      }
    }
  }

  private boolean isStandInFunction(MethodNode method) {
    return Members.has(method.access, Opcodes.ACC_NATIVE)
        || plan.views().contains(method.name)
        || plan.initialisers().containsKey(method.name)
        || accessor(Accessor.Operation.CALL, generated, method.name, method.desc) != null;
  }

  private void resolve(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      InsnList replacement = null;
      if (instruction instanceof FieldInsnNode field) {
        replacement = fieldUse(field);
      } else if (instruction instanceof MethodInsnNode call) {
        replacement = call(call);
      } else if (instruction instanceof InvokeDynamicInsnNode site) {
        resolveReference(site);
      } else if (instruction instanceof LdcInsnNode load
          && method.name.equals("<clinit>")
          && asksForAssertions(load)) {
        load.cst = Type.getObjectType(plan.owner().topLevel().internalName());
      }
      if (replacement != null) {
        method.instructions.insert(instruction, replacement);
        method.instructions.remove(instruction);
      }
    }
  }

  /** javac asks its own top-level class whether assertions are on; the owner's has to answer. */
  private boolean asksForAssertions(LdcInsnNode load) {
    return load.cst.equals(Type.getObjectType(generated))
        && load.getNext() instanceof MethodInsnNode call
        && call.name.equals("desiredAssertionStatus");
  }

  private @Nullable InsnList fieldUse(FieldInsnNode field) {
    boolean reads = field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC;
    Accessor.Operation operation = reads ? Accessor.Operation.GET : Accessor.Operation.SET;
    Accessor accessor = accessor(operation, field.owner, field.name, field.desc);
    return accessor == null ? null : use(accessor);
  }

  private @Nullable InsnList call(MethodInsnNode call) {
    if (call.owner.equals(generated) && plan.views().contains(call.name)) {
      // Only the view of an enum constant's body has another real type than its argument.
      String descriptor = realTypes.mapMethodDesc(call.desc);
      Type result = Type.getReturnType(descriptor);
      return result.equals(Type.getArgumentTypes(descriptor)[0])
          ? listOf()
          : listOf(new TypeInsnNode(Opcodes.CHECKCAST, result.getInternalName()));
    }
    String initialised = call.owner.equals(generated) ? plan.initialisers().get(call.name) : null;
    if (initialised != null) {
      return listOf(new TypeInsnNode(Opcodes.NEW, initialised), new InsnNode(Opcodes.POP));
    }
    Accessor accessor = accessor(Accessor.Operation.CALL, call.owner, call.name, call.desc);
    return accessor == null ? null : use(accessor);
  }

  private void resolveReference(InvokeDynamicInsnNode site) {
    Handle method = Members.implementationOf(site);
    Accessor accessor =
        method == null
            ? null
            : accessor(
                Accessor.Operation.CALL, method.getOwner(), method.getName(), method.getDesc());
    if (accessor != null) {
      site.bsmArgs = site.bsmArgs.clone();
      site.bsmArgs[1] =
          needsHost(accessor.redirect()) ? accessors.plan(accessor) : accessor.realMethod();
    }
  }

  /** A constructor needs none: renaming its class is enough. */
  private @Nullable Accessor accessor(
      Accessor.Operation operation, String owner, String name, String descriptor) {
    if (name.equals("<init>") || !owner.startsWith(generated)) {
      return null;
    }
    String real =
        descriptor.startsWith("(")
            ? realTypes.mapMethodDesc(descriptor)
            : realTypes.mapDesc(descriptor);
    LinkPlan.Member site = new LinkPlan.Member(owner, name, real);
    LinkPlan.Redirect redirect = plan.redirects().get(site);
    return redirect == null ? null : new Accessor(operation, site, redirect);
  }

  private InsnList use(Accessor accessor) {
    LinkPlan.Redirect redirect = accessor.redirect();
    if (redirect.route() == LinkPlan.Route.OUTER) {
      String outer = Type.getReturnType(accessor.site().descriptor()).getDescriptor();
      return listOf(
          new FieldInsnNode(Opcodes.GETFIELD, redirect.host(), outerField(redirect.host()), outer));
    }
    return needsHost(redirect)
        ? listOf(Instructions.call(accessors.plan(accessor)))
        : accessor.use();
  }

  /** javac leaves the field out if only dead code uses it. Then any name will do. */
  private String outerField(String innerClass) {
    ClassNode inner = classes.find(innerClass);
    return (inner == null ? List.<FieldNode>of() : inner.fields)
        .stream()
            .filter(field -> Members.has(field.access, Opcodes.ACC_SYNTHETIC))
            .map(field -> field.name)
            .filter(name -> name.startsWith("this$"))
            .findFirst()
            .orElse("this$0");
  }

  /** A nest shares its private members, but not protected ones or the right to call super. */
  private boolean needsHost(LinkPlan.Redirect redirect) {
    return redirect.route() == LinkPlan.Route.SUPER
        || (redirect.route() == LinkPlan.Route.ACCESSOR && !isPrivate(redirect.member()));
  }

  private boolean isPrivate(LinkPlan.Member member) {
    ClassNode type = classes.find(member.owner());
    if (type == null) {
      return false;
    }
    if (member.descriptor().startsWith("(")) {
      MethodNode method = Members.findMethod(type, member.name(), member.descriptor());
      return method != null && Members.has(method.access, Opcodes.ACC_PRIVATE);
    }
    FieldNode field = Members.findField(type, member.name());
    return field != null && Members.has(field.access, Opcodes.ACC_PRIVATE);
  }

  private static InsnList listOf(AbstractInsnNode... instructions) {
    InsnList list = new InsnList();
    List.of(instructions).forEach(list::add);
    return list;
  }
}
