package dev.coyield.spi.save;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The parsed {@link SavePoints} of one coroutine or block of today's code, with its forms. */
final class Table {
  final Outline outline;
  final MachineFields blank;
  final List<String> constants;

  /** The fields that are zero unless they are saved. */
  final int[] resets;

  /** The start, then point 1, 2, 3 and so on. */
  final MachineForm[] points;

  final MachineForm ended;
  final LambdaForm[] lambdas;

  private final Map<String, List<SavedPlace>> places = new HashMap<>();
  private final Map<SavedPlace, SourceForm> forms = new HashMap<>();

  Table(List<String> lines, Row source, @Nullable SavedPlace site, MachineFields blank) {
    this.outline = new Outline(new Row(lines.get(0)), source, site);
    this.blank = blank;
    this.constants = outline.method.words("constants");
    this.resets = outline.method.numbers("resets");
    for (String line : lines.subList(1, lines.size())) {
      Row row = new Row(line);
      if (!outline.add(row)) {
        add(row);
      }
    }
    SavedPlace start = placesOf(SavedPlace.START).get(0);
    this.ended = machineForm(add(new Row(SavedPlace.ENDED + "; line " + start.line())), -1);
    List<SavedPlace> suspensions = placesOf(SavedPlace.POINT);
    this.points = new MachineForm[1 + suspensions.size()];
    for (int i = 0; i < points.length; i++) {
      points[i] = machineForm(i == 0 ? start : suspensions.get(i - 1), i);
    }
    this.lambdas = new LambdaForm[placesOf(SavedPlace.LAMBDA).size()];
    for (int i = 0; i < lambdas.length; i++) {
      lambdas[i] = new LambdaForm(this, Reading.of(placesOf(SavedPlace.LAMBDA).get(i)), i);
      forms.put(lambdas[i].reading.today, lambdas[i]);
    }
  }

  private SavedPlace add(Row row) {
    SavedPlace place = new SavedPlace(outline, row);
    places.computeIfAbsent(row.kind, key -> new ArrayList<>()).add(place);
    return place;
  }

  private MachineForm machineForm(SavedPlace place, int point) {
    MachineForm form = new MachineForm(this, Reading.of(place), point);
    forms.put(place, form);
    return form;
  }

  List<SavedPlace> placesOf(String kind) {
    return places.getOrDefault(kind, Collections.emptyList());
  }

  SourceForm formAt(SavedPlace place) {
    return Objects.requireNonNull(forms.get(place));
  }
}
