import java.util.zip.ZipFile

def jar = new File(basedir, 'proguard/target/obfuscated.jar')
def names = new ZipFile(jar).withCloseable { zip -> zip.entries().collect { it.name } }
assert names.findAll { it.contains('Door') || it.contains('Scheduler') } == []
def java = new File(System.getProperty('java.home'), 'bin/java').path
def game = new ProcessBuilder(java, '-cp', jar.path, 'game.Main').redirectErrorStream(true).start()
assert game.inputStream.readLines() == ['click! click! creak', 'no key']

// Columns 2, 7 and 8 are the class, its missed lines and its covered lines.
def rows = new File(basedir, 'jacoco/target/site/jacoco/jacoco.csv').readLines()*.split(',')
def door = rows.find { it[2] == 'Door' }
assert door[7].toInteger() == 1 : 'Only the line that throws is missed.'
assert door[8].toInteger() >= 10 : 'The bodies count as lines of their own class.'
assert rows.every { !it[2].contains('_Coroutines') } : 'Generated classes stay out of the report.'
return true
