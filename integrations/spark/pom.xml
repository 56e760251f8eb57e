<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>percap</groupId>
    <artifactId>percap-parent</artifactId>
    <version>0.5.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>percap-spark</artifactId>
  <description>The command line as an Apache Spark job.</description>

  <properties>
    <!-- The first that runs on Java 25. The job is built against it so that it links with all later ones. -->
    <spark.version>4.2.0</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>percap</groupId>
      <artifactId>percap-cli</artifactId>
      <version>${project.version}</version>
      <!-- Spark jobs read no HDF5 files, and must keep Spark's own logging. -->
      <exclusions>
        <exclusion>
          <groupId>at.yawk.lz4</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.jhdf</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>percap-spark</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>percap.spark.SparkMain</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <!-- Spark's own jars are all that the tests need of a Spark installation. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>spark-home</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <outputDirectory>${project.build.directory}/spark-home/jars</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests submit the packaged jar. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
            <configuration>
              <workingDirectory>${project.build.directory}</workingDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
