package dev.coyield.spi.save;

/** The form of one of this package's own objects, which no edit of the user's code affects. */
abstract class BuiltInForm extends SaveForm {
  private final String description;
  private final String phrase;
  private final String nameOfValues;

  /** The description is stored. So was the phrase, in format 1. */
  BuiltInForm(String description, String phrase, String nameOfValues) {
    this.phrase = phrase;
    this.description = description;
    this.nameOfValues = nameOfValues;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final String where() {
    return phrase;
  }

  @Override
  public final String nameOfValue(int index) {
    return nameOfValues;
  }
}
