<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that Spark gets its own libraries' versions and not ours. -->
  <groupId>dev.lakedoctor</groupId>
  <artifactId>spark-for-tests</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Fetches the Spark that the job's jar is tested on</description>

  <properties>
    <spark.line>3</spark.line>
    <spark.release>3.5.7</spark.release>
    <spark.scala>2.12</spark.scala>
    <spark.jackson>2.15.2</spark.jackson>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>${spark.jackson}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>2.0.7</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${spark.scala}</artifactId>
      <version>${spark.release}</version>
      <exclusions>
        <exclusion><groupId>org.rocksdb</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>validate</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <outputDirectory>${project.basedir}/../../target/spark-${spark.line}/jars</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark-4</id>
      <properties>
        <spark.line>4</spark.line>
        <spark.release>4.0.1</spark.release>
        <spark.scala>2.13</spark.scala>
        <spark.jackson>2.18.2</spark.jackson>
      </properties>
    </profile>
    <!-- Releases of the table formats that a cluster may have, which the jar must not mind. -->
    <profile>
      <id>formats</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>formats</id>
                <phase>validate</phase>
                <goals><goal>copy</goal></goals>
                <configuration>
                  <outputDirectory>${project.basedir}/../../target/formats</outputDirectory>
                  <artifactItems>
                    <artifactItem><groupId>org.apache.hudi</groupId><artifactId>hudi-spark3.5-bundle_2.12</artifactId><version>0.15.0</version></artifactItem>
                    <artifactItem><groupId>org.apache.iceberg</groupId><artifactId>iceberg-spark-runtime-3.5_2.12</artifactId><version>1.10.1</version></artifactItem>
                    <artifactItem><groupId>io.delta</groupId><artifactId>delta-spark_2.12</artifactId><version>3.3.2</version></artifactItem>
                    <artifactItem><groupId>io.delta</groupId><artifactId>delta-storage</artifactId><version>3.3.2</version></artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
