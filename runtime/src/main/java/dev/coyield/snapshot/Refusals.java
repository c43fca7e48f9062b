package dev.coyield.snapshot;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseRoutine;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Resource;
import dev.coyield.engine.WaitSource;
import dev.coyield.snapshot.Image.SavedFiber;
import dev.coyield.spi.save.SaveProblem;
import org.jspecify.annotations.Nullable;

/** Words why something cannot be saved: the job, where it stands, what holds it, and the remedy. */
final class Refusals {
  private Refusals() {}

  /** Puts the job of a fiber, and what in it is the cause, before a problem. */
  static SaveProblem of(Image image, int fiberIndex, String cause, SaveProblem problem) {
    String subject = "The scope";
    if (fiberIndex != Image.NONE) {
      SavedFiber fiber = image.fibers.get(fiberIndex);
      String place = placeOf(image, fiber);
      while (fiber.job == null) {
        fiber = image.fibers.get(fiber.parent);
      }
      subject = fiber.job + (place == null ? "" : ", which stands at " + place + ",");
    }
    return new SaveProblem(
        subject + " cannot be saved, because of " + cause + ". " + problem.getMessage());
  }

  /** Returns the place of the innermost routine that the user wrote, here or further out. */
  static @Nullable String placeOf(Image image, SavedFiber innermost) {
    for (SavedFiber fiber = innermost; ; fiber = image.fibers.get(fiber.parent)) {
      for (Item routine : image.routinesOf(fiber)) {
        if (routine.form != null && !(routine.form instanceof StatefulForm)) {
          return routine.form.where();
        }
      }
      if (fiber.job != null) {
        return null;
      }
    }
  }

  /** Says what one of an item's values is. */
  static String nameOf(Item item, int value) {
    return switch (item.tag) {
      case FORMED, UNSTARTED_ROUTINE ->
          item.form().nameOfValue(value) + " in " + item.form().where();
      case CONTENTS -> "what is in a Channel, or the Signal that it listens to";
      case RESOURCE -> "what an open " + item.contents().tag() + " was given";
      case ENDED_JOB -> "the outcome of " + item.object;
      case STATE -> "what it waits for, resumes with or has yet to report";
      default -> "an element";
    };
  }

  /** Says why {@code toBytes} cannot write a value, and what to do. */
  static SaveProblem notWritable(Object value, boolean isMade) {
    String name = value.getClass().getTypeName();
    String remedy;
    if (isLambda(value)) {
      return lambda(value);
    } else if (value instanceof BaseJob || value instanceof BaseScope) {
      name = value instanceof BaseJob ? value.toString() : "A Scope";
      remedy = "is outside the snapshot. Give it an id with SaveIds.put";
    } else if (value instanceof Resource) {
      name = "A " + name;
      remedy = "was opened outside the snapshot's jobs. Give it an id with SaveIds.put";
    } else {
      name = "A " + name;
      remedy =
          (isMade ? "has been passed on by the script that made it, and " : "")
              + "has no id, so a copy would not be the object that the rest of the game uses. Give"
              + " it an id with SaveIds.put"
              + (value instanceof WaitSource
                  ? ", or keep it in a static final field that the routine names"
                  : " or putAll, or list its class with byValue if a copy will do");
    }
    return new SaveProblem(name + " " + remedy + ".");
  }

  /** Android's tools name such classes in another way, and there they are refused as any object. */
  static boolean isLambda(Object value) {
    return value.getClass().getName().contains("$$Lambda");
  }

  static SaveProblem lambda(Object value) {
    String name = value.getClass().getName();
    return new SaveProblem(
        "A lambda or method reference in "
            + name.substring(0, name.indexOf("$$Lambda"))
            + " cannot be written. Write it in a @Saveable coroutine, keep it in a static final"
            + " field that the routine names, or give it an id.");
  }

  static SaveProblem comparator(Object sorted) {
    return new SaveProblem(
        "A "
            + sorted.getClass().getName()
            + " with a comparator cannot be copied. Use the natural order, keep a sorted list, or"
            + " give it an id with SaveIds.put.");
  }

  static SaveProblem movedOn(Object value) {
    return new SaveProblem(
        (value instanceof BaseJob
                ? value
                : value instanceof BaseRoutine ? "A routine" : "A generator")
            + " lies where a snapshot does not look, and may have moved on since. Call toBytes"
            + " right after snapshot, or keep it in a variable or in a list that the script makes.");
  }
}
