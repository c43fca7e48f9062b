package dev.coyield.snapshot;

import static dev.coyield.snapshot.Damage.check;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.Rebuilding;
import dev.coyield.engine.Resource;
import dev.coyield.engine.WaitSource;
import dev.coyield.spi.save.SaveForm;
import dev.coyield.spi.save.SaveLoader;
import dev.coyield.spi.save.SaveProblem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each item that has been read its object, from today's code, or else a problem. It changes
 * only new objects, so a refusal leaves the world as it was.
 */
final class Assembly {
  static final String ANOTHER_CLASS =
      " came back as another class. Give each id back an object of the class that it had.";

  private static final int LONGEST_PROBLEM = 2000;

  private final Image image;
  private final ApiTypes types;
  private final Set<Resource> openResources = new HashSet<>();
  private final SaveLoader loader =
      new SaveLoader(value -> value instanceof Resource && openResources.contains(value));
  private final ClassNames names;
  private final Values values;

  /** By the head, which the items of one form share. */
  private final IdentityHashMap<@Nullable Object[], SaveForm> forms = new IdentityHashMap<>();

  private interface Step {
    void take(Item item) throws SaveProblem;
  }

  Assembly(Image image, Ids ids, ApiTypes types) {
    this.image = image;
    this.types = types;
    List<ClassLoader> loaders = ids.loaders();
    loaders.forEach(loader::alsoSearch);
    this.names = new ClassNames(types, loaders);
    this.values = new Values(image, ids, names, types);
  }

  void makeObjects() throws SaveProblem {
    List<Item> formed = new ArrayList<>(image.items.size());
    List<Item> named = new ArrayList<>();
    List<Item> others = new ArrayList<>();
    for (Item item : image.items) {
      for (Object value : item.values) {
        item.hasLinks |= value instanceof Item;
      }
      (item.tag.hasForm() ? formed : item.tag.isState() ? others : named).add(item);
    }
    // An id may give the class loader of a form, and the forms give the constants.
    forEach(named, values::findIfId);
    forEach(formed, this::createFormed);
    forEach(named, item -> values.findOrCreate(item, loader));
    forEach(others, this::identify);
    BuildOrder order = new BuildOrder(image.items);
    check(order.fault == null, "a collection");
    forEach(order.order, values::build);
    forEach(formed, Assembly::load);
    forEach(others, Assembly::checkFit);
  }

  private static void forEach(List<Item> items, Step step) throws SaveProblem {
    for (Item item : items) {
      try {
        if (item.problem == null) {
          step.take(item);
        }
      } catch (SaveProblem problem) {
        if (problem.isDamage()) {
          throw problem;
        }
        // A message quotes the save, where many items may share one long text.
        String message = String.valueOf(problem.getMessage());
        item.problem = message.substring(0, Math.min(message.length(), LONGEST_PROBLEM));
      }
    }
  }

  private void createFormed(Item item) throws SaveProblem {
    SaveForm form = forms.get(item.head);
    if (form == null) {
      form = findForm(item);
      forms.put(item.head, form);
      names.alsoSearch(form.create().getClass().getClassLoader());
    }
    item.form = form;
    item.object = form.create();
  }

  private SaveForm findForm(Item item) throws SaveProblem {
    String description = item.headAt(0, String.class);
    String outline = item.textOrNullAt(1);
    if (outline == null && values.isTagOfStateful(description)) {
      return new StatefulForm(description, types);
    }
    Object[] self = {item.values.length == 0 ? null : Item.resolve(item.values[0])};
    return loader.find(description, outline, self);
  }

  /** Finds the object that keeps its identity, to which the item gives a state. */
  private void identify(Item item) throws SaveProblem {
    if (item.tag == Tag.STATE) {
      return;
    }
    item.kept = item.headAt(1, Boolean.class);
    Object identity = item.headAt(0);
    if (identity == null && item.tag == Tag.MADE) {
      item.object = values.emptyContainer(item);
      return;
    } else if (identity instanceof Item name) {
      check(!name.tag.isState(), "a link");
      checkHasNoProblem(name);
    }
    Object object = Item.resolve(identity);
    boolean fits =
        switch (item.tag) {
          case CONTENTS -> Rebuilding.contentsOf(object) != null;
          case ENDED_JOB -> object instanceof BaseJob;
          case RESOURCE -> object instanceof Resource;
          case SIGNAL -> object instanceof WaitSource;
          default -> object != null && Containers.includes(object.getClass());
        };
    item.object = fits ? object : null;
    boolean hasContents = item.tag == Tag.CONTENTS || item.tag == Tag.RESOURCE;
    if (!fits || (hasContents && !item.contents().tag().equals(item.headAt(2)))) {
      throw new SaveProblem("A job, channel, signal, resource or collection" + ANOTHER_CLASS);
    } else if (object instanceof Resource resource) {
      openResources.add(resource);
    }
  }

  private static void load(Item item) throws SaveProblem {
    checkValuesHaveNoProblem(item);
    item.form().load(item.object(), item.resolve());
  }

  private static void checkFit(Item item) throws SaveProblem {
    checkValuesHaveNoProblem(item);
    Object[] values = item.resolve();
    boolean fits =
        switch (item.tag) {
          case CONTENTS, RESOURCE -> item.contents().fits(values);
          case ENDED_JOB -> values.length == Outcomes.SIZE && Outcomes.fits(values);
          case MADE -> Containers.fit(item.object(), values);
          default -> true;
        };
    if (!fits) {
      throw new SaveProblem("Something in a job, channel, resource or array" + ANOTHER_CLASS);
    }
  }

  static void checkValuesHaveNoProblem(Item item) throws SaveProblem {
    for (int i = 0; item.hasLinks && i < item.values.length; i++) {
      if (item.values[i] instanceof Item link && link.problem != null && item.needs(i)) {
        checkHasNoProblem(link);
      }
    }
  }

  private static void checkHasNoProblem(Item item) throws SaveProblem {
    if (item.problem != null) {
      throw new SaveProblem(item.problem);
    }
  }

  /** Makes the image like one that has been captured, in which other objects have no items. */
  void keepOnlyStates() {
    List<Item> stored = new ArrayList<>(image.items);
    image.items.clear();
    for (Item item : stored) {
      if (item.tag.isState()) {
        image.add(item).head = Item.NO_VALUES;
        item.hasLinks = false;
        for (int i = 0; i < item.values.length; i++) {
          if (item.values[i] instanceof Item link) {
            boolean stays = link.tag.isState() && link.problem == null;
            item.values[i] = stays ? link : link.problem == null ? link.object : null;
            item.hasLinks |= stays;
          }
        }
      }
    }
  }
}
