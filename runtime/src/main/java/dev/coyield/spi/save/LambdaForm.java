package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lambda or method reference of a saveable coroutine. The values are what it captures. */
final class LambdaForm extends SourceForm {
  private final int lambda;

  LambdaForm(Table table, Reading reading, int lambda) {
    super(table, reading);
    this.lambda = lambda;
  }

  @Override
  SourceForm with(Reading other) {
    return new LambdaForm(table, other, lambda);
  }

  @Override
  public @Nullable Object[] save(Object object) {
    return ((SavedLambda) object).copyOfCaptured();
  }

  @Override
  public Object create() {
    return table.blank.blankLambda(lambda);
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    SavedLambda wrapper = (SavedLambda) object;
    if (!wrapper.hasNoLambdaYet()) {
      return; // What a lambda captures never changes.
    }
    checkCount(values, saved.values.size());
    reading.checkResources(values);
    Object[] captured = new Object[reading.sources.length];
    for (int i = 0; i < captured.length; i++) {
      captured[i] = reading.value(i, values);
    }
    try {
      wrapper.become((SavedLambda) table.blank.loadLambda(lambda, captured));
    } catch (ClassCastException | NullPointerException e) {
      List<String> names = new ArrayList<>();
      reading.today.values.forEach(variable -> names.add(variable.phrase()));
      throw new SaveProblem(
          "The lambda in "
              + where()
              + " does not fit: something that it captures ("
              + String.join(", ", names)
              + ") came back as another class. Give each id back an object of the class that it"
              + " had.");
    }
  }
}
