package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated table of one saveable coroutine: how each of its suspension points and lambdas is
 * known, and which variables it needs. Nothing is parsed until it is needed.
 *
 * <pre>{@code
 * "method; class game.Quests; signature hunt(int); gives routine of java.lang.Void; body 5be1",
 * "variable; field 1; is wolves: int",
 * "variable; field 0; is kills: int",
 * "start; line 12; needs 0",
 * "point; line 14; label hunt; text 90c2; result void; needs 0 1",
 * "lambda; line 15; text 77ab; result java.lang.Runnable; needs 0"
 * }</pre>
 *
 * <p>Variables and lambdas count from 0, and points from 1, in the order of their rows. {@code
 * needs} lists the variables to save, and the first row's {@code resets} the fields that are zero
 * unless saved. {@link Description} explains the other facts.
 */
public final class SavePoints {
  private final int version;
  private final Class<? extends BaseCatalogue> catalogue;
  private final MachineFields blank;
  private final String fileName;
  private final String[] rows;

  // Threads that race to parse the rows get equal results.
  private volatile @Nullable Forms forms;

  /** Describes the coroutine of a machine that never runs, and whose variables stay as they are. */
  public SavePoints(
      int version,
      Class<? extends BaseCatalogue> catalogue,
      MachineFields blank,
      String fileName,
      String... rows) {
    this.catalogue = catalogue;
    this.blank = blank;
    this.fileName = fileName;
    this.rows = rows;
    this.version = version;
  }

  /** Returns the number that the table was made with, which differs if its rows do. */
  public int version() {
    return version;
  }

  /** The forms that the table's rows stand for. */
  static final class Forms {
    /** The start, then point 1, 2, 3 and so on. */
    final MachineForm[] points;

    final MachineForm ended;
    final LambdaForm[] lambdas;

    private Forms(List<MachineForm> points, MachineForm ended, List<LambdaForm> lambdas) {
      this.points = points.toArray(new MachineForm[0]);
      this.ended = ended;
      this.lambdas = lambdas.toArray(new LambdaForm[0]);
    }
  }

  Forms forms() {
    Forms known = forms;
    if (known == null) {
      known = parse();
      forms = known;
    }
    return known;
  }

  private Forms parse() {
    Description method =
        Description.ofRow(rows[0])
            .with(Description.CATALOGUE, catalogue.getName())
            .with(Description.FILE, fileName.replace('\n', ' '));
    int[] resets = numbers(method.get(Description.RESETS));
    List<Description> variables = new ArrayList<>();
    List<MachineForm> points = new ArrayList<>();
    List<LambdaForm> lambdas = new ArrayList<>();
    for (String row : Arrays.asList(rows).subList(1, rows.length)) {
      Description facts = Description.ofRow(row);
      if (facts.kind().equals("variable")) {
        variables.add(facts);
        continue;
      }
      Description[] needs =
          Arrays.stream(numbers(facts.get(Description.NEEDS)))
              .mapToObj(variables::get)
              .toArray(Description[]::new);
      Description site =
          method.at(facts, Arrays.stream(needs).map(each -> each.get("is")).toArray(String[]::new));
      if (site.kind().equals(Description.LAMBDA)) {
        lambdas.add(new LambdaForm(site, blank, lambdas.size()));
      } else {
        int[] fields =
            Arrays.stream(needs).mapToInt(each -> Integer.parseInt(each.get("field"))).toArray();
        points.add(new MachineForm(site, blank, points.size(), fields, resets));
      }
    }
    Description start = points.get(0).today;
    Description end =
        method.at(Description.ofRow(Description.ENDED).with("line", start.get("line")));
    return new Forms(
        points, new MachineForm(end, blank, MachineForm.ENDED, new int[0], new int[0]), lambdas);
  }

  private static int[] numbers(String text) {
    return text.isEmpty()
        ? new int[0]
        : Arrays.stream(text.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
  }
}
