package dev.coyield;

import dev.coyield.spi.Machines;
import dev.coyield.spi.Origin;
import dev.coyield.spi.SaveForm;
import dev.coyield.spi.SaveProblem;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** How a snapshot takes the runtime's own routines and waits apart, and puts them together. */
final class BuiltInForms {
  /** The kinds of {@link BuiltIn}, each with the method that makes it. */
  @SuppressWarnings("ImmutableEnumChecker") // An origin only caches.
  enum Kind {
    ALL("Routine", "all"),
    RACE("Routine", "race"),
    SELECT("Routine", "select"),
    TIMEOUT("Routine", "timeout"),
    TWEEN("Routine", "tween"),
    OF("Routine", "of"),
    FROM("Routine", "from"),
    AWAIT("Co", "await"),
    RESULT("Co", "result"),
    JOIN("Job", "join"),
    RECEIVE("Channel", "receive"),
    SEND("Channel", "send");

    final Origin origin;

    /** It is stored in saves. */
    final String description;

    Kind(String owner, String method) {
      origin = new Origin("dev.coyield." + owner, method, owner + ".java", "");
      description = owner + "." + method;
    }
  }

  private static final Map<String, SaveForm> FORMS = new HashMap<>();

  static {
    for (Kind kind : Kind.values()) {
      FORMS.put(kind.description, new RoutineForm(kind));
    }
    FORMS.put(ConditionForm.NAME, new ConditionForm());
    FORMS.put(CustomWaitForm.NAME, new CustomWaitForm());
  }

  private BuiltInForms() {}

  static @Nullable SaveForm named(String description) {
    return FORMS.get(description);
  }

  /** Returns null for anything else, and for a wait that can be held by reference. */
  static @Nullable SaveForm of(Object value) throws SaveProblem {
    if (value instanceof BuiltIn<?> routine) {
      routine.checkSaveable();
      return named(routine.kind().description);
    } else if (value instanceof Waits.Condition wait) {
      return SaveForm.of(wait.condition) == null ? null : named(ConditionForm.NAME);
    }
    return value instanceof CustomWaitState ? named(CustomWaitForm.NAME) : null;
  }

  private abstract static class Form extends SaveForm {
    private final String name;

    Form(String name) {
      this.name = name;
    }

    abstract void fill(Object object, @Nullable Object[] values);

    @Override
    public final String description() {
      return name;
    }

    @Override
    public final String where() {
      return name;
    }

    @Override
    public final String nameOfValue(int index) {
      return "what it was given";
    }

    @Override
    public final void load(Object object, @Nullable Object[] values) throws SaveProblem {
      try {
        fill(object, values);
      } catch (RuntimeException mismatch) {
        throw new SaveProblem(
            "Something that "
                + name
                + " was given came back as another class. Give each id back an object of the class"
                + " that it had.");
      }
    }
  }

  /** The values are those of {@link BuiltIn#save}, and then the suspension point. */
  private static final class RoutineForm extends Form {
    private final Kind kind;

    RoutineForm(Kind kind) {
      super(kind.description);
      this.kind = kind;
    }

    @Override
    public @Nullable Object[] save(Object object) {
      BuiltIn<?> routine = (BuiltIn<?>) object;
      @Nullable Object[] own = routine.save();
      @Nullable Object[] values = Arrays.copyOf(own, own.length + 1);
      values[own.length] = Machines.pointOf(routine);
      return values;
    }

    @Override
    @SuppressWarnings("NullAway") // Loading fills in the nulls.
    public Object create() {
      return switch (kind) {
        case ALL, RACE, SELECT, TIMEOUT -> new Combinator<>(kind);
        case TWEEN -> new Tween(0, null);
        case OF -> new IteratorRoutine(null);
        case FROM, AWAIT -> new AwaitingRoutine<>(kind);
        case RESULT -> new ResultRoutine<>(null);
        case JOIN -> new JoinRoutine(null);
        case RECEIVE -> new ReceiveRoutine<>(null);
        case SEND -> new SendRoutine<>(null, null);
      };
    }

    @Override
    @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
    void fill(Object object, @Nullable Object[] values) {
      BuiltIn<?> routine = (BuiltIn<?>) object;
      Machines.setPoint(routine, (Integer) values[values.length - 1]);
      routine.load(Arrays.copyOf(values, values.length - 1));
    }
  }

  /** {@link Wait#until} or {@link Wait#whilst}, around a lambda of a saveable coroutine. */
  private static final class ConditionForm extends Form {
    static final String NAME = "Wait.until";

    ConditionForm() {
      super(NAME);
    }

    @Override
    public @Nullable Object[] save(Object object) {
      Waits.Condition wait = (Waits.Condition) object;
      return new @Nullable Object[] {wait.condition, wait.waitsWhile};
    }

    @Override
    public Object create() {
      return new Waits.Condition();
    }

    @Override
    @SuppressWarnings("NullAway") // The condition is a link, and a null flag throws.
    void fill(Object object, @Nullable Object[] values) {
      Waits.Condition wait = (Waits.Condition) object;
      wait.condition = (BooleanSupplier) values[0];
      wait.waitsWhile = (Boolean) values[1];
    }
  }

  private static final class CustomWaitForm extends Form {
    static final String NAME = "Wait.custom";

    CustomWaitForm() {
      super(NAME);
    }

    @Override
    public @Nullable Object[] save(Object object) {
      return ((CustomWaitState) object).save();
    }

    @Override
    public Object create() {
      return new CustomWaitState(Wait.lateUpdate(), Phase.UPDATE, 0);
    }

    @Override
    void fill(Object object, @Nullable Object[] values) {
      ((CustomWaitState) object).load(values);
    }
  }
}
