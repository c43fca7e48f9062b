<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>game</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
  </parent>

  <artifactId>proguard</artifactId>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- verify.groovy runs the obfuscated jar. -->
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <groupId>com.github.wvengen</groupId>
        <artifactId>proguard-maven-plugin</artifactId>
        <version>2.7.0</version>
        <dependencies>
          <dependency>
            <groupId>com.guardsquare</groupId>
            <artifactId>proguard-base</artifactId>
            <version>7.8.2</version>
          </dependency>
          <dependency>
            <groupId>com.guardsquare</groupId>
            <artifactId>proguard-core</artifactId>
            <version>9.2.0</version>
          </dependency>
        </dependencies>
        <configuration>
          <includeDependencyInjar>true</includeDependencyInjar>
          <outjar>obfuscated.jar</outjar>
          <proguardInclude>${project.basedir}/proguard.conf</proguardInclude>
        </configuration>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>proguard</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
