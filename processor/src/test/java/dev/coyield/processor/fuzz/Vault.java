package dev.coyield.processor.fuzz;

import java.util.List;

/** Hands out values whose class no program can name. Each overload answers differently. */
public final class Vault {
  private Vault() {}

  record Seal(int number) {}

  public static Seal seal(int number) {
    return new Seal(number);
  }

  public static List<Seal> seals(int number) {
    return List.of(new Seal(number));
  }

  public static int open(Seal seal, int key) {
    return seal.number() - key;
  }

  public static int open(List<Seal> seals, int key) {
    return seals.get(0).number() + key;
  }

  public static int open(Object anything, int key) {
    return -1;
  }
}
