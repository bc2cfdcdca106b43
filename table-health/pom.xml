<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lakedoctor</groupId>
    <artifactId>lakedoctor</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>table-health</artifactId>
  <description>Tables to table facts, the table rules, and storage over Hadoop</description>

  <dependencies>
    <dependency>
      <groupId>dev.lakedoctor</groupId>
      <artifactId>analyzer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hudi</groupId>
      <artifactId>hudi-common</artifactId>
      <version>${hudi.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.hudi</groupId>
          <artifactId>hudi-io</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hudi</groupId>
      <artifactId>hudi-hadoop-common</artifactId>
      <version>${hudi.version}</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.hudi</groupId>
          <artifactId>hudi-io</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The plain jar: the two above ask for the shaded one, which repeats other libraries' classes. -->
    <dependency>
      <groupId>org.apache.hudi</groupId>
      <artifactId>hudi-io</artifactId>
      <version>${hudi.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <version>${hadoop.version}</version>
    </dependency>
  </dependencies>
</project>
