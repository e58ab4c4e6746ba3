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

  <artifactId>panampi-lifecycle</artifactId>
  <name>${project.artifactId}</name>
  <description>Buffers, scopes, and the manager that loads a native library and ends it in order.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- For CallGateRaceTest: C2 alone compiles, and a hot method waits for it. PinTest needs G1. -->
          <argLine>--enable-native-access=ALL-UNNAMED -XX:-TieredCompilation -Xbatch -XX:+UseG1GC</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
