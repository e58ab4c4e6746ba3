<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.panampi</groupId>
    <artifactId>panampi-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>panampi-checker</artifactId>
  <name>${project.artifactId}</name>
  <description>The checker, a tool that finds mistakes in how ranks communicate.</description>

  <dependencies>
    <dependency>
      <groupId>io.github.panampi</groupId>
      <artifactId>panampi-lifecycle</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
