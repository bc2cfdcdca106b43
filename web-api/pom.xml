<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lakedoctor</groupId>
    <artifactId>lakedoctor</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>web-api</artifactId>
  <description>The service</description>

  <dependencies>
    <dependency>
      <groupId>dev.lakedoctor</groupId>
      <artifactId>analyzer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lakedoctor</groupId>
      <artifactId>event-log-parser</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lakedoctor</groupId>
      <artifactId>table-health</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lakedoctor</groupId>
      <artifactId>frontend</artifactId>
    </dependency>
  </dependencies>
</project>
