package dev.coyield.spi.save;

/** The form of one of this package's own objects, which no edit of the user's code affects. */
abstract class BuiltInForm extends SaveForm {
  private final String description;
  private final String nameOfValues;

  /** The description is part of the stored format. */
  BuiltInForm(String description, String nameOfValues) {
    this.description = description;
    this.nameOfValues = nameOfValues;
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final String where() {
    return description;
  }

  @Override
  public final String nameOfValue(int index) {
    return nameOfValues;
  }
}
