package camp;

enum Mood {
  CALM,
  WARY
}
