package dev.coyield.builds;

import static java.util.concurrent.TimeUnit.MINUTES;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.junit.jupiter.api.condition.OS;

/**
 * Eclipse's language server, which is VS Code's Java too, with a workspace. {@code COYIELD_JDTLS}
 * names its folder, and {@code COYIELD_JDK21} the JDK that runs it.
 */
final class LanguageServer implements AutoCloseable {
  private static final int MINUTES_UNTIL_HUNG = 10;

  /** The kinds of change to a watched file. */
  private static final int CREATED = 1;

  private static final int CHANGED = 2;
  private static final int DELETED = 3;

  /** An error or a warning that the editor shows. */
  record Problem(String file, int line, boolean isError, String message) {}

  /** The one request whose answer matters. The others are sent by name. */
  public interface Commands {
    @JsonRequest("workspace/executeCommand")
    CompletableFuture<JsonObject> execute(Map<String, Object> command);
  }

  private final Path root;
  private final Process process;
  private final Endpoint server;
  private final Commands commands;
  private final Future<?> listening;
  private final CompletableFuture<Object> ready = new CompletableFuture<>();
  private final Map<String, List<Problem>> problems = new ConcurrentHashMap<>();
  private Map<Path, FileTime> sources;

  /** Imports the projects under {@code root}, and keeps the server's own files in {@code work}. */
  LanguageServer(Path root, Path work, Map<String, Object> gradle) throws Exception {
    this.root = root;
    this.sources = sources();
    this.process =
        new ProcessBuilder(command(work))
            .directory(work.toFile())
            .redirectError(work.resolve("server.log").toFile())
            .start();
    Launcher<Commands> launcher =
        Launcher.createLauncher(
            new Client(), Commands.class, process.getInputStream(), process.getOutputStream());
    this.server = launcher.getRemoteEndpoint();
    this.commands = launcher.getRemoteProxy();
    this.listening = launcher.startListening();
    try {
      importProjects(work, gradle);
    } catch (Exception e) {
      close();
      throw e;
    }
  }

  private static List<String> command(Path work) throws Exception {
    Path home = Tools.folder("COYIELD_JDTLS");
    List<String> command = new ArrayList<>(withoutNetwork(work));
    command.addAll(
        List.of(
            Tools.folder("COYIELD_JDK21").resolve("bin/java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-javaagent:" + Packaged.LOMBOK,
            "-Duser.home=" + work,
            "-Daether.enhancedLocalRepository.trackingFilename=untracked",
            "-Declipse.application=org.eclipse.jdt.ls.core.id1",
            "-Declipse.product=org.eclipse.jdt.ls.core.product",
            "-Dosgi.sharedConfiguration.area="
                + home.resolve(
                    switch (OS.current()) {
                      case WINDOWS -> "config_win";
                      case MAC -> "config_mac";
                      default -> "config_linux";
                    }),
            "-Dosgi.sharedConfiguration.area.readOnly=true",
            "-Dosgi.configuration.cascaded=true",
            "-Dosgi.configuration.area=" + work.resolve("configuration"),
            "--add-modules=ALL-SYSTEM",
            "--add-opens=java.base/java.util=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED"));
    try (var launchers =
        Files.newDirectoryStream(
            home.resolve("plugins"), "org.eclipse.equinox.launcher{,_*}.jar")) {
      command.addAll(List.of("-jar", launchers.iterator().next().toString()));
    }
    command.addAll(List.of("-data", work.resolve("workspace").toString()));
    return command;
  }

  /**
   * Even offline, the server looks for news of Gradle. Where Linux allows, it gets loopback only.
   */
  private static List<String> withoutNetwork(Path work) throws Exception {
    List<String> prefix =
        List.of("unshare", "-rn", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");
    return Tools.onPath("unshare").isPresent()
            && Run.of(work, Stream.concat(prefix.stream(), Stream.of("true")).toList()).exit() == 0
        ? prefix
        : List.of();
  }

  private void importProjects(Path work, Map<String, Object> gradle) throws Exception {
    Path mavenSettings =
        Files.writeString(
            work.resolve("settings.xml"),
            "<settings><localRepository>" + Packaged.REPOSITORY + "</localRepository></settings>");
    Map<String, Object> jdk =
        Map.of(
            "name",
            "JavaSE-" + Runtime.version().feature(),
            "path",
            System.getProperty("java.home"),
            "default",
            true);
    Map<String, Object> java =
        Map.of(
            "configuration",
            Map.of(
                "maven",
                Map.of("userSettings", mavenSettings.toString()),
                "runtimes",
                List.of(jdk)),
            "import",
            Map.of("maven", Map.of("offline", Map.of("enabled", true)), "gradle", gradle));
    String uri = root.toUri().toString();
    request(
        "initialize",
        Map.of(
            "rootUri", uri,
            "capabilities", Map.of(),
            "initializationOptions",
                Map.of("settings", Map.of("java", java), "workspaceFolders", List.of(uri))));
    server.notify("initialized", Map.of());
    CompletableFuture.anyOf(ready, process.onExit()).get(MINUTES_UNTIL_HUNG, MINUTES);
  }

  /** Tells of changed sources, as an editor's file watcher does, and builds as it does for Run. */
  private void build() throws Exception {
    Map<Path, FileTime> before = sources;
    sources = sources();
    List<Map<String, Object>> changes = new ArrayList<>();
    Stream.concat(before.keySet().stream(), sources.keySet().stream())
        .distinct()
        .filter(file -> !before.containsKey(file) || !before.get(file).equals(sources.get(file)))
        .forEach(
            file -> {
              int kind =
                  !before.containsKey(file)
                      ? CREATED
                      : sources.containsKey(file) ? CHANGED : DELETED;
              changes.add(Map.of("uri", file.toUri().toString(), "type", kind));
            });
    server.notify("workspace/didChangeWatchedFiles", Map.of("changes", changes));
    request("java/buildWorkspace", false);
  }

  /** Assertions about the workspace. */
  interface Expectation {
    void check() throws Exception;
  }

  /** Builds until all is as the test expects, because the server also builds in the background. */
  void buildUntil(Expectation expectation) throws Exception {
    long deadline = System.nanoTime() + MINUTES.toNanos(Long.getLong("it.patience", 3));
    while (true) {
      build();
      try {
        expectation.check();
        return;
      } catch (AssertionError | IOException | UncheckedIOException notYet) {
        if (System.nanoTime() > deadline) {
          throw notYet;
        }
      }
      Thread.sleep(500);
    }
  }

  /** The problems in Java files. */
  List<Problem> problems() {
    return problems.values().stream()
        .flatMap(List::stream)
        .filter(problem -> problem.file().endsWith(".java"))
        .toList();
  }

  List<Problem> errors() {
    return problems().stream().filter(Problem::isError).toList();
  }

  /** The class and module path with which the IDE would run a file's tests. */
  String pathsOf(Path source) throws Exception {
    JsonObject paths =
        commands
            .execute(
                Map.of(
                    "command",
                    "java.project.getClasspaths",
                    "arguments",
                    List.of(source.toUri().toString(), "{\"scope\": \"test\"}")))
            .get(MINUTES_UNTIL_HUNG, MINUTES);
    List<String> entries = new ArrayList<>();
    for (String kind : List.of("classpaths", "modulepaths")) {
      paths.getAsJsonArray(kind).forEach(entry -> entries.add(entry.getAsString()));
    }
    return String.join(File.pathSeparator, entries);
  }

  private void request(String method, Object parameters) throws Exception {
    server.request(method, parameters).get(MINUTES_UNTIL_HUNG, MINUTES);
  }

  private Map<Path, FileTime> sources() throws IOException {
    Map<Path, FileTime> times = new HashMap<>();
    collect(root.toFile(), times);
    return times;
  }

  /** Unlike a walk, this tolerates files that a build deletes meanwhile. */
  private static void collect(File file, Map<Path, FileTime> times) {
    File[] children = file.listFiles();
    if (children != null) {
      Stream.of(children).forEach(child -> collect(child, times));
    } else if (file.getName().endsWith(".java")) {
      times.put(file.toPath(), FileTime.fromMillis(file.lastModified()));
    }
  }

  /** Ends Gradle's daemon too, if the server has started one. */
  @Override
  public void close() {
    listening.cancel(true);
    List<ProcessHandle> all =
        Stream.concat(process.descendants(), Stream.of(process.toHandle())).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private final class Client implements Endpoint {
    @Override
    public CompletableFuture<?> request(String method, Object parameters) {
      return CompletableFuture.completedFuture(null);
    }

    @Override
    public void notify(String method, Object parameters) {
      if (!(parameters instanceof JsonObject news)) {
        return;
      }
      if (method.equals("language/status")
          && news.get("type").getAsString().equals("ServiceReady")) {
        ready.complete(news);
      } else if (method.equals("textDocument/publishDiagnostics")) {
        String path = URI.create(news.get("uri").getAsString()).getPath();
        List<Problem> found = new ArrayList<>();
        for (JsonElement each : news.getAsJsonArray("diagnostics")) {
          JsonObject problem = each.getAsJsonObject();
          found.add(
              new Problem(
                  path.substring(path.lastIndexOf('/') + 1),
                  problem.getAsJsonObject("range").getAsJsonObject("start").get("line").getAsInt()
                      + 1,
                  problem.get("severity").getAsInt() == 1,
                  problem.get("message").getAsString()));
        }
        problems.put(path, found);
      }
    }
  }
}
