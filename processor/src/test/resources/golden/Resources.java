package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import dev.coyield.Generator;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;

class Resources {
  @Coroutine
  static Generator<String> lines(String text) throws IOException {
    try (BufferedReader reader = new BufferedReader(new StringReader(text))) {
      for (String line; (line = reader.readLine()) != null; ) {
        Co.yield(line);
      }
    }
    return Co.done();
  }
}
