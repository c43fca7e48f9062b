<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coyield</groupId>
    <artifactId>coyield-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>coyield-examples</artifactId>
  <name>coyield examples</name>
  <description>A demo, a game, a simulation, two servers and two generators.</description>

  <properties>
    <!-- The processing lint objects to each annotation that no processor claims, such as JUnit's. -->
    <lint>all,-processing</lint>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>

    <!-- What the demo profile runs: a class under dev.coyield.examples, and its arguments. -->
    <example>demo.Demo</example>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.coyield</groupId>
      <artifactId>coyield-runtime</artifactId>
    </dependency>
    <dependency>
      <!-- Only so that Maven builds the processor first. Your own build does not need this. -->
      <groupId>dev.coyield</groupId>
      <artifactId>coyield-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <!-- This and Logback are for the example server on Netty. -->
      <groupId>io.netty</groupId>
      <artifactId>netty-codec</artifactId>
      <version>4.1.138.Final</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.5.32</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- For the guide's recipes. -->
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>1.14.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.coyield</groupId>
              <artifactId>coyield-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <java.awt.headless>true</java.awt.headless>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>demo</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.parent.basedir}</workingDirectory>
                  <commandlineArgs>-classpath %classpath dev.coyield.examples.${example}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
