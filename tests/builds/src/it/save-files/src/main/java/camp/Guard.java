package camp;

final class Guard {
  final String name;

  Guard(String name) {
    this.name = name;
  }
}
