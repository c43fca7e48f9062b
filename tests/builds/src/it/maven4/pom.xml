<?xml version="1.0" encoding="UTF-8"?>
<!-- Maven4IT builds the sources of ../game with this. -->
<project xmlns="http://maven.apache.org/POM/4.1.0" root="true">
  <modelVersion>4.1.0</modelVersion>

  <groupId>game</groupId>
  <artifactId>game</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.coyield</groupId>
      <artifactId>coyield-runtime</artifactId>
      <version>@project.version@</version>
    </dependency>
    <dependency>
      <groupId>dev.coyield</groupId>
      <artifactId>coyield-processor</artifactId>
      <version>@project.version@</version>
      <type>classpath-processor</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>4.0.0-beta-4</version>
      </plugin>
    </plugins>
  </build>
</project>
