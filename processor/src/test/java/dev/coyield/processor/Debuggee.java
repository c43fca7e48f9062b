package dev.coyield.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequestManager;
import dev.coyield.Co;
import java.io.File;
import java.util.List;
import java.util.Map;

/** A compiled program in a JVM of its own, under the JDK's debugger interface. */
final class Debuggee implements AutoCloseable {
  interface Handler<T> {
    void handle(T subject) throws Exception;
  }

  final VirtualMachine vm;
  final EventRequestManager requests;

  Debuggee(Build build, String mainClass, List<String> arguments) throws Exception {
    LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
    Map<String, Connector.Argument> launch = connector.defaultArguments();
    String classPath = build.output() + File.pathSeparator + Build.locationOf(Co.class);
    launch.get("options").setValue("-Xint -XX:+UseSerialGC -cp \"" + classPath + "\"");
    launch.get("main").setValue(mainClass + " " + String.join(" ", arguments));
    vm = connector.launch(launch);
    requests = vm.eventRequestManager();
    ClassPrepareRequest loading = requests.createClassPrepareRequest();
    loading.addClassFilter(mainClass.substring(0, mainClass.indexOf('.')) + ".*");
    loading.enable();
  }

  /**
   * Runs it to its end, and returns the lines that it printed.
   *
   * @param onLoad told of each class of the main class's package
   * @param onStop told of each breakpoint and step
   */
  List<String> run(Handler<ReferenceType> onLoad, Handler<LocatableEvent> onStop) throws Exception {
    for (boolean isAlive = true; isAlive; ) {
      EventSet events = vm.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof ClassPrepareEvent loaded) {
          onLoad.handle(loaded.referenceType());
        } else if (event instanceof LocatableEvent stop) {
          onStop.handle(stop);
        }
        isAlive &= !(event instanceof VMDeathEvent);
      }
      if (isAlive) {
        events.resume();
      }
    }
    Process process = vm.process();
    if (process.waitFor() != 0) {
      throw new AssertionError(new String(process.getErrorStream().readAllBytes(), UTF_8));
    }
    return new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }

  @Override
  public void close() {
    vm.process().destroyForcibly();
  }
}
