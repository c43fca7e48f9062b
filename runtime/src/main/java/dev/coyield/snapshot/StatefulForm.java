package dev.coyield.snapshot;

import dev.coyield.engine.Stateful;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveProblem;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The form of one kind of the runtime's own stateful objects. */
final class StatefulForm extends SaveForm {
  private final String tag;
  private final ApiTypes types;

  StatefulForm(String tag, ApiTypes types) {
    this.tag = tag;
    this.types = types;
  }

  @Override
  public String description() {
    return tag;
  }

  @Override
  public String where() {
    return tag;
  }

  @Override
  public String nameOfValue(int index) {
    return "what it was given";
  }

  @Override
  public @Nullable Object[] save(Object object) {
    return ((Stateful) object).save();
  }

  @Override
  public Object create() {
    return Objects.requireNonNull(types.make(new ApiTypes.Parts(tag)));
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    try {
      ((Stateful) object).load(values);
    } catch (RuntimeException mismatch) {
      throw new SaveProblem(
          "Something that "
              + tag
              + " was given came back as another class. Give each id back an object of the class"
              + " that it had.");
    }
  }
}
