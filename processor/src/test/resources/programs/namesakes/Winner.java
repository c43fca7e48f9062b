/** Has the name of a type that every routine's machine inherits. */
public class Winner {
  static int count;
  final String name;

  Winner(String name) {
    this.name = name + ++count;
  }
}
