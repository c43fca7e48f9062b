<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coyield</groupId>
    <artifactId>coyield-parent</artifactId>
    <version>0.3.0</version>
  </parent>

  <artifactId>coyield-runtime</artifactId>
  <name>coyield runtime</name>
  <description>The coyield API and scheduler. It has no dependencies.</description>

  <properties>
    <!-- The exports lint wants JSpecify to be transitive, which would make users put it on their module path. -->
    <lint>all,-exports</lint>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- -Dbaseline=<an earlier runtime jar> fails the build if the API is not compatible with it. -->
      <id>compare-api</id>
      <activation>
        <property>
          <name>baseline</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <oldVersion>
                <file>
                  <path>${baseline}</path>
                </file>
              </oldVersion>
              <parameter>
                <onlyModified>true</onlyModified>
                <!-- Programs are compiled again, so only the source of what users write against counts. -->
                <accessModifier>public</accessModifier>
                <includes>
                  <include>dev.coyield</include>
                  <include>dev.coyield.test</include>
                </includes>
                <includeExclusively>true</includeExclusively>
                <ignoreMissingClasses>true</ignoreMissingClasses>
                <ignoreMissingOldVersion>false</ignoreMissingOldVersion>
                <breakBuildOnBinaryIncompatibleModifications>false</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
                <!-- Users extend none of these classes, and cannot name the engine's superclasses.
                     japicmp also takes an annotation's new element for an abstract method, default or not. -->
                <overrideCompatibilityChangeParameters>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_ABSTRACT_ADDED_IN_SUPERCLASS</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_ABSTRACT_ADDED_TO_CLASS</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>METHOD_NOW_FINAL</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                  <overrideCompatibilityChangeParameter>
                    <compatibilityChange>SUPERCLASS_REMOVED</compatibilityChange>
                    <binaryCompatible>true</binaryCompatible>
                    <sourceCompatible>true</sourceCompatible>
                    <semanticVersionLevel>MINOR</semanticVersionLevel>
                  </overrideCompatibilityChangeParameter>
                </overrideCompatibilityChangeParameters>
              </parameter>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>cmp</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
