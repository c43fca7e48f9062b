import java.nio.file.Files
import java.nio.file.Path

// ProGuard needs the JDK's classes as files, and not every JDK comes with jmods.
def from = Path.of(URI.create('jrt:/java.base/java'))
def to = basedir.toPath().resolve('proguard/java.base/java')
Files.createDirectories(to.parent)
Files.walk(from).withCloseable { files ->
  files.each { Files.copy(it, to.resolve(from.relativize(it).toString())) }
}
return true
