package dev.coyield.benchmarks.workloads;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** {@link Bank} in SimPy. One Python process serves all rounds, so its start is not timed. */
public final class SimPyBank implements Trial {
  /** The variable that names a Python which has SimPy. */
  public static final String PYTHON = "COYIELD_SIMPY_PYTHON";

  private static final Path SCRIPT = Path.of("benchmarks", "src", "main", "python", "bank.py");

  private final int customers;
  private final long served;
  private final Process python;
  private final Writer requests;
  private final BufferedReader answers;

  /** Starts Python. */
  public SimPyBank(int customers) {
    this.customers = customers;
    served = Bank.servedOf(customers);
    try {
      python =
          new ProcessBuilder(System.getenv(PYTHON), SCRIPT.toString())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    requests = python.outputWriter(StandardCharsets.UTF_8);
    answers = python.inputReader(StandardCharsets.UTF_8);
  }

  /** Tells whether a Python has been named. */
  public static boolean isInstalled() {
    return System.getenv(PYTHON) != null;
  }

  @Override
  public long round() {
    try {
      requests.append(customers + "\n").flush();
      Trial.expect(served, Long.parseLong(answers.readLine()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return customers;
  }

  @Override
  public void finish() {
    python.destroy();
  }
}
