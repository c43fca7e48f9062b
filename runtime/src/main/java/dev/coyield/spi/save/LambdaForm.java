package dev.coyield.spi.save;

import org.jspecify.annotations.Nullable;

/** One lambda or method reference of a saveable coroutine. The values are what it captures. */
final class LambdaForm extends SourceForm {
  private final int lambda;

  LambdaForm(Description today, MachineFields blank, int lambda) {
    super(today, blank);
    this.lambda = lambda;
  }

  private LambdaForm(LambdaForm form, Description earlier, int[] earlierIndexes) {
    super(form.today, form.blank, earlier, earlierIndexes);
    this.lambda = form.lambda;
  }

  @Override
  SourceForm reading(Description earlier, int[] earlierIndexes) {
    return new LambdaForm(this, earlier, earlierIndexes);
  }

  @Override
  public @Nullable Object[] save(Object object) {
    return ((SavedLambda) object).copyOfCaptured();
  }

  @Override
  public Object create() {
    return blank.blankLambda(lambda);
  }

  @Override
  public void load(Object object, @Nullable Object[] values) throws SaveProblem {
    SavedLambda wrapper = (SavedLambda) object;
    if (!wrapper.hasNoLambdaYet()) {
      return; // What a lambda captures never changes.
    }
    checkCount(values, saved.variables.size());
    @Nullable Object[] captured = new Object[indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      captured[i] = values[indexes[i]];
    }
    try {
      wrapper.become((SavedLambda) blank.loadLambda(lambda, captured));
    } catch (ClassCastException | NullPointerException e) {
      throw new SaveProblem(
          "The lambda in "
              + where()
              + " does not fit: something that it captures "
              + today.variables
              + " came back as another class. Give each id back an object of the class that it"
              + " had.");
    }
  }
}
