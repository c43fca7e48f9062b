package dev.coyield.spi.save;

import dev.coyield.spi.generator.BaseGenerator;
import dev.coyield.spi.generator.Generators;
import dev.coyield.spi.machine.Machine;
import dev.coyield.spi.machine.Machines;
import java.util.Iterator;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * How a snapshot takes apart, and puts together, an object that generated code made: a routine, a
 * generator, a lambda, or the copy that a loop walks. Forms are constants, shared by all objects
 * that stand at one place. Generated code does not use them.
 *
 * <p>An object is saved as its form's {@link #description}, its {@link #outline} and an array of
 * values. Any value may be the user's, the runtime's, or another object with a form, and they may
 * form cycles. No method here looks into a value or runs the user's code, so the caller walks the
 * graph.
 *
 * <pre>{@code
 * snapshot:   form = SaveForm.of(object);  values = form.save(object);
 * roll back:  form.load(object, values);
 * from bytes: form = loader.find(description, outline, values);  object = form.create();
 *             ... create all other objects, and put them into the values ...
 *             form.load(object, values);
 * }</pre>
 *
 * <p>Of a routine, a form covers the suspension point and the variables. Its fiber, its caller and
 * what it waits for are the scheduler's to save. Of a generator it covers everything.
 */
public abstract class SaveForm {
  /** For this package, and for the forms of the runtime's own routines. */
  protected SaveForm() {}

  /**
   * Returns the form of a value as it stands now, or null if a snapshot holds it by reference. Ask
   * only after ruling out the runtime's own routines and waits. For a routine that has ended, use
   * {@link #ofEnded}.
   *
   * @throws SaveProblem for a routine or generator that is not saveable, a generator that is
   *     running, any other iterator, and any stream. The message goes on from a sentence such as
   *     "Job 'x' cannot be saved, because of the variable 'y' in ...".
   */
  public static @Nullable SaveForm of(@Nullable Object value) throws SaveProblem {
    if (value instanceof Machine machine) {
      return machine instanceof BaseGenerator<?> generator
          ? ofGenerator(generator)
          : formsOf(machine).points[Machines.pointOf(machine)];
    } else if (value == null || value instanceof Number || value instanceof String) {
      return null;
    } else if (value instanceof Formed formed) {
      return formed.form();
    } else if (value instanceof EntryCopy) {
      return EntryCopy.FORM;
    } else if (value instanceof Iterator) {
      throw new SaveProblem(
          "An iterator ("
              + value.getClass().getName()
              + ") cannot be saved. Loop over a Collection or an array, keep an index, or write a"
              + " @Saveable generator.");
    } else if (value instanceof BaseStream) {
      throw new SaveProblem(
          "A stream cannot be saved. Collect it into a list before the coroutine suspends.");
    } else if (value instanceof Iterable && isGeneratedLambda(value.getClass())) {
      throw new SaveProblem(
          "This Iterable is a generator that is not @Saveable. Put @Saveable on its method or on"
              + " that method's class.");
    }
    return null;
  }

  /**
   * Returns the form of a generated routine that has ended in any way. It has no values.
   *
   * @throws SaveProblem if the routine is not saveable
   */
  public static SaveForm ofEnded(Machine routine) throws SaveProblem {
    return formsOf(routine).ended;
  }

  private static SaveForm ofGenerator(BaseGenerator<?> generator) throws SaveProblem {
    if (Generators.stateOf(generator) == Generators.RUNNING) {
      throw new SaveProblem(
          "The generator "
              + Machines.nameOf(generator)
              + " is running. Take the snapshot from outside it.");
    } else if (Generators.sourceOf(generator) != null) {
      return AdapterForm.of(generator);
    }
    Table forms = formsOf(generator);
    return Generators.stateOf(generator) == Generators.FINISHED
        ? forms.ended
        : forms.points[Machines.pointOf(generator)];
  }

  private static Table formsOf(Machine machine) throws SaveProblem {
    if (machine instanceof MachineFields saveable) {
      return saveable.savePoints().table();
    }
    throw new SaveProblem(
        Machines.placeOf(machine)
            + " is not @Saveable. Put @Saveable on that method or on its class.");
  }

  /** An {@code Iterable} generator that is not saveable is a lambda in a generated class. */
  private static boolean isGeneratedLambda(Class<?> type) {
    return type.getName().contains("_Coroutines$$");
  }

  /**
   * Returns the text to store, from which {@link SaveLoader#find} finds the form again. It is the
   * same object on each call, so a serialiser writes it once. It has its own checksum.
   */
  public abstract String description();

  /**
   * Returns the text about the whole method, which {@link SaveLoader#find} needs too. It is one
   * object for all forms of a method, and may be very long. It is null if there is no method, or if
   * the description is of format 1.
   */
  public @Nullable String outline() {
    return null;
  }

  /**
   * Whether today's code needs a saved value. If not, {@link #load} takes anything in its place.
   */
  public boolean reads(int index) {
    return true;
  }

  /** Whether {@link #madeDepth} is above zero for some value. */
  public boolean hasMadeValues() {
    return false;
  }

  /**
   * Returns 0 unless the script made the value, 1 if it did, 2 if it made its rows too, and so on.
   */
  public int madeDepth(int index) {
    return 0;
  }

  /** Whether the script made the value, and has kept it to itself up to this place. */
  public boolean isKept(int index) {
    return false;
  }

  /** Whether the value is there only to tell that it is made. It may be loaded as null. */
  public boolean isSpare(int index) {
    return false;
  }

  /** Whether {@link #constantHolding} can find anything. */
  public boolean namesConstants() {
    return false;
  }

  /**
   * Returns the name of a {@code static final} field that the form's method names, and that holds
   * this very object, or null. It reads the fields of the object's types, which may initialise
   * their classes.
   */
  public @Nullable String constantHolding(Object value) {
    return null;
  }

  /** For messages: the place, as in {@code game.Quests.hunt(Quests.java:14)}, or a phrase. */
  public abstract String where();

  /** For messages: what a saved value is, as in {@code the variable 'wolves'}. */
  public abstract String nameOfValue(int index);

  /**
   * Returns the object's values in a new array, which the caller owns, and changes nothing. The
   * form must be the one that {@link #of} has just given for the object.
   */
  public abstract @Nullable Object[] save(Object object);

  /** Returns a new object that others can refer to at once, and that works once it is loaded. */
  public abstract Object create();

  /**
   * Puts the object into the saved state, whatever its state is now, as long as it is not running.
   * It is the one that was saved, or one from {@link #create}. Objects may be loaded in any order
   * and any number of times. The array is neither kept nor changed.
   *
   * @throws SaveProblem if a value has come back as another class. That cannot happen with values
   *     that came straight from {@link #save} or have been loaded before. So load the new objects
   *     before anything else changes.
   */
  public abstract void load(Object object, @Nullable Object[] values) throws SaveProblem;

  /** Whether the object is a generator that is running, which must not be loaded. */
  public static boolean isRunning(Object object) {
    return object instanceof BaseGenerator<?> generator
        && Generators.stateOf(generator) == Generators.RUNNING;
  }

  static void checkCount(@Nullable Object[] values, int count) throws SaveProblem {
    if (values.length != count) {
      throw SaveProblem.damage(count + " values were saved, but there are " + values.length);
    }
  }

  /** Returns the problem of a value that has come back as another class. */
  public final SaveProblem otherClass(String what, @Nullable Object value) {
    return new SaveProblem(
        where()
            + " does not fit: "
            + what
            + " came back as "
            + (value == null ? "null" : "a " + value.getClass().getName())
            + ". Give each id back an object of the class that it had.");
  }
}
