package dev.coyield.spi.machine;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Which entries of a stack trace are the runtime's own. Each layer names its classes here as it is
 * loaded, so this one knows none of those above it, and a move or a renaming changes no trace.
 */
public final class RuntimeCode {
  /** How an entry shows in a rewritten trace. */
  enum Role {
    /** The user's code, or a call that users make into the runtime. */
    SHOWN,
    /** It is left out where it only leads to a machine. */
    PLUMBING,
    /** It is always left out. */
    HIDDEN
  }

  /** By the name of a class or a package. */
  private static final Map<String, Role> ROLES = new ConcurrentHashMap<>();

  static {
    hide(Machines.class);
  }

  private RuntimeCode() {}

  /** Leaves a class out of traces. */
  public static void hide(Class<?> type) {
    ROLES.put(type.getName(), Role.HIDDEN);
  }

  /** Leaves the classes of a package out of traces. */
  public static void hidePackageOf(Class<?> member) {
    setRoleOfPackage(member, Role.HIDDEN);
  }

  /** Shows these classes of one package, and takes the others there for plumbing. */
  public static void showOnly(Class<?>... entrances) {
    for (Class<?> entrance : entrances) {
      setRoleOfPackage(entrance, Role.PLUMBING);
      ROLES.put(entrance.getName(), Role.SHOWN);
    }
  }

  private static void setRoleOfPackage(Class<?> member, Role role) {
    String name = packageOf(member.getName());
    // A shrinker that has merged the runtime's packages has put the user's classes there too.
    if (!name.equals(packageOf(RuntimeCode.class.getName()))) {
      ROLES.put(name, role);
    }
  }

  static Role roleOf(StackTraceElement entry) {
    Role role = ROLES.get(entry.getClassName());
    return role != null ? role : ROLES.getOrDefault(packageOf(entry.getClassName()), Role.SHOWN);
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.') + 1);
  }
}
