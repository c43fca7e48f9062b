package game;

/** Nothing uses this class. */
class Weather {
  String today() {
    return "rain";
  }
}
