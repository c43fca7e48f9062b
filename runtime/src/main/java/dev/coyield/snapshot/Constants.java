package dev.coyield.snapshot;

import dev.coyield.spi.save.SaveForm;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the static final field that holds an object. It asks the routines of all the image's jobs,
 * so that an object which two jobs share is shared again, even if only one of them names it.
 */
final class Constants {
  /** One for each method that names any. */
  private final List<SaveForm> forms = new ArrayList<>();

  Constants(Image image) {
    Set<String> outlines = new HashSet<>();
    for (Item item : image.items) {
      SaveForm form = item.form;
      if (form != null
          && form.namesConstants()
          && outlines.add(form.outline() == null ? form.description() : form.outline())) {
        forms.add(form);
      }
    }
  }

  @Nullable String holding(Object value) {
    for (int i = 0; i < forms.size(); i++) {
      String name = forms.get(i).constantHolding(value);
      if (name != null) {
        return name;
      }
    }
    return null;
  }
}
