package dev.coyield.examples.bank;

/** What queueing theory says of a queue whose gaps and service times are exponential. */
final class ErlangC {
  private ErlangC() {}

  /** Returns the mean wait before service, in the long run. The servers must be able to keep up. */
  static double meanWait(int servers, double meanGap, double meanService) {
    double load = meanService / meanGap;
    double allBusyWithNoQueue = 1;
    for (int n = 1; n <= servers; n++) {
      allBusyWithNoQueue = load * allBusyWithNoQueue / (n + load * allBusyWithNoQueue);
    }
    double chanceToWait =
        servers * allBusyWithNoQueue / (servers - load * (1 - allBusyWithNoQueue));
    return chanceToWait * meanService / (servers - load);
  }
}
