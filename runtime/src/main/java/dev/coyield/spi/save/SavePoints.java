package dev.coyield.spi.save;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The generated table of one saveable coroutine or block: its {@link Outline}, and a {@link
 * SavedPlace} for its start, each suspension point and each lambda. Nothing is parsed until it is
 * needed.
 *
 * <pre>
 * method; class game.Quests; signature hunt(int); kind routine; gives java.lang.Void
 * variable; name wolves; declared 41d7; scope 0 1; type int | field 0
 * statement; text 90c2; shape 90c2 | line 14
 * start; line 12; needs 0
 * point; line 14; statement 0; label hunt; claim was_7079c59b; result void; needs 0
 * </pre>
 *
 * <p>Variables, statements and lambdas count from 0, and points from 1, in the order of their rows.
 */
public final class SavePoints {
  private final int version;
  private final Class<? extends BaseCatalogue> catalogue;
  private final MachineFields blank;
  private final String fileName;
  private final String[] text;

  // Threads that race to parse the rows get equal results.
  private volatile @Nullable Table table;

  /**
   * Describes the coroutine of a machine that never runs, and whose variables stay as they are.
   *
   * @param text a line for each row, cut into pieces that a class file can hold
   */
  public SavePoints(
      int version,
      Class<? extends BaseCatalogue> catalogue,
      MachineFields blank,
      String fileName,
      String... text) {
    this.catalogue = catalogue;
    this.blank = blank;
    this.fileName = fileName;
    this.text = text;
    this.version = version;
  }

  /** Returns the number that the table was made with, which differs if its rows do. */
  public int version() {
    return version;
  }

  Table table() {
    Table known = table;
    if (known == null) {
      List<String> lines = Row.split(String.join("", text), "\n");
      String file =
          fileName.replace('\n', ' ').replace('\r', ' ').replace(';', ',').replace('|', '!');
      Row source = new Row("source; catalogue " + catalogue.getName() + "; file " + file);
      known = new Table(lines, source, siteOf(new Row(lines.get(0))), blank);
      table = known;
    }
    return known;
  }

  /** The place of a block in the table of the code around it. */
  private @Nullable SavedPlace siteOf(Row method) {
    String block = method.get("block");
    if (block.isEmpty()) {
      return null;
    }
    for (SavePoints host : BaseCatalogue.instanceOf(catalogue).tables()) {
      if (host.method().words("blocks").contains(block)) {
        for (SavedPlace site : host.table().placesOf(SavedPlace.BLOCK)) {
          if (site.facts.get("block").equals(block)) {
            return site;
          }
        }
      }
    }
    throw new IllegalStateException(
        "No table of " + catalogue.getName() + " has block " + block + ".");
  }

  /** The first row, which may be cut short if it names very many constants. */
  private Row method() {
    int end = text[0].indexOf('\n');
    return new Row(end < 0 ? text[0] : text[0].substring(0, end));
  }
}
