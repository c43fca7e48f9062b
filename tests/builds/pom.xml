<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.coyield</groupId>
    <artifactId>coyield-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>coyield-build-tests</artifactId>
  <name>coyield build tests</name>
  <description>Tests that run real build tools with the packaged jars.</description>

  <properties>
    <!-- The processing lint objects to each annotation that no processor claims, such as JUnit's. -->
    <lint>all,-processing</lint>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>

    <skipITs>${skipTests}</skipITs>
    <ecj.version>3.46.100</ecj.version>
    <lombok.version>1.18.48</lombok.version>
    <it.projects>${project.build.directory}/it</it.projects>
    <it.repository>${project.build.directory}/it-repository</it.repository>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.coyield</groupId>
      <artifactId>coyield-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.coyield</groupId>
      <artifactId>coyield-processor</artifactId>
    </dependency>
    <dependency>
      <!-- The processor's class has this annotation, and javac warns if it cannot find it. -->
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.truth</groupId>
      <artifactId>truth</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>src/test/java/**/*.java</include>
              <include>src/it/**/*.java</include>
            </includes>
          </java>
        </configuration>
      </plugin>
      <plugin>
        <!-- Builds the projects in src/it against the packaged jars. -->
        <artifactId>maven-invoker-plugin</artifactId>
        <configuration>
          <skipInstallation>${skipITs}</skipInstallation>
          <skipInvocation>${skipITs}</skipInvocation>
          <localRepositoryPath>${it.repository}</localRepositoryPath>
          <extraArtifacts>
            <extraArtifact>org.eclipse.jdt:ecj:${ecj.version}</extraArtifact>
            <extraArtifact>org.projectlombok:lombok:${lombok.version}</extraArtifact>
            <extraArtifact>com.google.auto.service:auto-service:${auto-service.version}</extraArtifact>
          </extraArtifacts>
          <cloneProjectsTo>${it.projects}</cloneProjectsTo>
          <settingsFile>src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <mavenOpts>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</mavenOpts>
          <goals>
            <goal>verify</goal>
          </goals>
          <preBuildHookScript>prebuild</preBuildHookScript>
          <postBuildHookScript>verify</postBuildHookScript>
          <streamLogsOnFailures>true</streamLogsOnFailures>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>run</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- Edits and rebuilds those projects, offline, with the repository that they have filled. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <it.repository>${it.repository}</it.repository>
            <it.version>${project.version}</it.version>
            <ecj.version>${ecj.version}</ecj.version>
            <lombok.version>${lombok.version}</lombok.version>
            <auto-service.version>${auto-service.version}</auto-service.version>
            <maven.home>${maven.home}</maven.home>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
