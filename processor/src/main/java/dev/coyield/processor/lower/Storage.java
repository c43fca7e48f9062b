package dev.coyield.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.coyield.processor.tree.KnownTypes;
import dev.coyield.processor.tree.LocalClass;
import dev.coyield.processor.tree.Machine;
import dev.coyield.processor.tree.Method;
import dev.coyield.processor.tree.Part;
import dev.coyield.processor.tree.Rewriter;
import dev.coyield.processor.tree.Stmt;
import dev.coyield.processor.tree.Type;
import dev.coyield.processor.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides where each variable that outlives a run is kept.
 *
 * <p>Most become a field under the user's name. One whose type no field can name (a local class, or
 * what only {@code var} can give) stays a local that each resume declares again, and an {@code
 * Object} field holds its value meanwhile. A constant is declared again too, and needs no field.
 *
 * <p>Every parameter is a field, used or not, so that a debugger can show it.
 */
final class Storage {
  /** How a variable is kept. */
  enum Form {
    FIELD,
    /** A local, declared by {@code var} where the user declared it. */
    INFERRED_LOCAL,
    /** A local, declared right after the local class that its type names. */
    CLASS_LOCAL
  }

  /** A variable's form, the name that code uses for it, and the field behind it. */
  record Slot(Form form, String name, String field) {
    /** The name as a part of code. */
    Part place() {
      return form == Form.FIELD ? new Part.Field(name) : new Part.Text(name);
    }
  }

  /** What locals have in common that share a field. */
  private record Sharing(String name, Type type) {}

  private final Method method;
  private final Stmt.Block runs;
  private final Map<Variable, Slot> slots = new LinkedHashMap<>();
  private final Map<String, Machine.Field> fields = new LinkedHashMap<>();
  private final Map<Sharing, String> sharedFields = new HashMap<>();
  private final Set<String> localNames = new HashSet<>();

  private Storage(Method method, Stmt.Block runs) {
    this.method = method;
    this.runs = runs;
  }

  static Storage choose(Stmt.Block body, Method method) {
    Set<Variable> inferable =
        Rewriter.find(Stmt.Declare.class, body).stream()
            .filter(
                declare ->
                    declare.variable().constant() != null
                        || (declare.value() != null
                            && declare.variable().type() instanceof Type.Inferred))
            .map(Stmt.Declare::variable)
            .collect(Collectors.toSet());

    // A declaration that stays outside the guards splits its run, so more variables may need
    // fields.
    Set<Variable> inferred = new HashSet<>();
    Stmt.Block runs;
    List<Variable> crossing;
    do {
      runs = new Runs(inferred).block(body);
      crossing = Liveness.crossing(runs);
    } while (inferred.addAll(crossing.stream().filter(inferable::contains).toList()));

    Storage storage = new Storage(method, runs);
    Set<Variable> ordered = new LinkedHashSet<>(method.parameters());
    ordered.addAll(crossing);
    ordered.removeIf(variable -> variable.constant() != null);
    ordered.forEach(variable -> storage.place(variable, inferred.contains(variable)));
    return storage;
  }

  private void place(Variable variable, boolean inferred) {
    String name = variable.name();
    if (inferred || lastLocalClass(variable) != null) {
      String field = method.names().fresh(name + "Saved");
      fields.put(field, new Machine.Field(field, KnownTypes.OBJECT, List.of()));
      // A class local is in scope for longer than the user's variable was.
      boolean clashes = !inferred && (method.repeated().contains(name) || !localNames.add(name));
      String local = clashes ? aliasOf(name) : name;
      slots.put(
          variable, new Slot(inferred ? Form.INFERRED_LOCAL : Form.CLASS_LOCAL, local, field));
      return;
    }
    Type type = variable.type().approximated();
    Sharing wanted =
        new Sharing(name, type instanceof Type.Intersection ? KnownTypes.OBJECT : type);
    // Locals with one name are never live together, so they can share a field. Bindings may be.
    boolean shares = variable.role() == Variable.Role.LOCAL;
    String field = shares ? sharedFields.get(wanted) : null;
    if (field == null) {
      field = fields.containsKey(name) ? method.names().fresh(name) : name;
      fields.put(field, new Machine.Field(field, wanted.type(), new ArrayList<>()));
      if (shares) {
        sharedFields.put(wanted, field);
      }
    }
    requireNonNull(fields.get(field)).variables().add(variable);
    slots.put(variable, new Slot(Form.FIELD, field, field));
  }

  private String aliasOf(String name) {
    String userName = method.names().userName(name);
    return userName == null ? method.names().fresh(name) : method.names().alias(name, userName);
  }

  /** Of the local classes that the variable's type names, the one declared last, or null. */
  static @Nullable LocalClass lastLocalClass(Variable variable) {
    return lastLocalClass(variable.type(), null);
  }

  private static @Nullable LocalClass lastLocalClass(Type type, @Nullable LocalClass soFar) {
    LocalClass last = soFar;
    if (type instanceof Type.Local local
        && (last == null || local.declaration().position() > last.position())) {
      last = local.declaration();
    }
    for (Type part : type.parts()) {
      last = lastLocalClass(part, last);
    }
    return last;
  }

  /** The body, grouped into runs. */
  Stmt.Block runs() {
    return runs;
  }

  /** Where the variable is kept, or null if it is a plain local. */
  @Nullable Slot of(Variable variable) {
    return slots.get(variable);
  }

  boolean keeps(Variable variable) {
    return slots.containsKey(variable);
  }

  /** The variables that are declared again right after this class. */
  List<Variable> localsAfter(LocalClass declared) {
    return slots.entrySet().stream()
        .filter(entry -> entry.getValue().form() == Form.CLASS_LOCAL)
        .map(Map.Entry::getKey)
        .filter(variable -> declared.equals(lastLocalClass(variable)))
        .toList();
  }

  Map<Variable, Machine.Field> fieldOfEach() {
    Map<Variable, Machine.Field> each = new LinkedHashMap<>();
    slots.forEach((variable, slot) -> each.put(variable, requireNonNull(fields.get(slot.field()))));
    return each;
  }

  Set<String> fieldNames() {
    return fields.keySet();
  }

  List<Machine.Field> fields() {
    return List.copyOf(fields.values());
  }
}
