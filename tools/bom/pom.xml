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

  <artifactId>panampi-bom</artifactId>
  <packaging>pom</packaging>
  <name>${project.artifactId}</name>
  <description>One version for all of panampi's jars.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-lifecycle</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-raw</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-mpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-compat-openmpi</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-compat-mpj</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-shmem-raw</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-shmem</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-profiler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-launch</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.github.panampi</groupId>
        <artifactId>panampi-bench</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
