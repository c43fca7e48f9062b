package golden;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.AbstractQueue;
import java.util.Iterator;
import java.util.List;

class Inheritance extends AbstractQueue<String> implements Cloneable {
  @Override public Iterator<String> iterator() { return List.<String>of().iterator(); }
  @Override public int size() { return 0; }
  @Override public boolean offer(String item) { return false; }
  @Override public String poll() { return null; }
  @Override public String peek() { return null; }

  @Coroutine
  Iterator<Object> describe() throws CloneNotSupportedException {
    Co.yield(super.toString());
    Co.yield(clone());
    return Co.done();
  }
}
