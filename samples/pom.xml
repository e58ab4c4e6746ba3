<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.panampi</groupId>
    <artifactId>panampi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>panampi-samples</artifactId>
  <name>${project.artifactId}</name>
  <description>Programs to learn from; each checks its own result.</description>

  <properties>
    <!-- A compact source file cannot have a package. -->
    <errorprone.options>-Xplugin:ErrorProne -Xep:DefaultPackage:OFF</errorprone.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.panampi</groupId>
      <artifactId>panampi-mpi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.panampi</groupId>
      <artifactId>panampi-shmem</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <!-- The formatter cannot read a compact source file, so it gets one wrapped in a class. Here those are the
               files that begin with their imports. -->
          <java combine.self="override">
            <replaceRegex>
              <name>wrap a compact source file</name>
              <searchRegex>\A((?:import .*\n)+\n)((?s:.*))</searchRegex>
              <replacement>$1class Compact {$2}</replacement>
            </replaceRegex>
            <palantirJavaFormat>
              <version>${palantir.version}</version>
            </palantirJavaFormat>
            <replaceRegex>
              <name>unwrap it, a line at a time</name>
              <searchRegex>(?:^class Compact \{\n|\G(?!\A))(?: {4}(.*\n)|(\n)|\}\n\z)</searchRegex>
              <replacement>$1$2</replacement>
            </replaceRegex>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
