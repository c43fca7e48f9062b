package game;

import com.google.auto.value.AutoValue;

@AutoValue
abstract class Point {
  abstract int x();

  abstract int y();
}
