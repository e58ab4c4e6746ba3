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
          <java>
            <!-- The formatter fails on compact source files, which have no class declaration. -->
            <excludes>
              <exclude>src/main/java/*.java</exclude>
            </excludes>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
