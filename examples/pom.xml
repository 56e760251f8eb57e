<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>percap</groupId>
    <artifactId>percap-parent</artifactId>
    <version>0.5.0</version>
  </parent>
  <artifactId>percap-examples</artifactId>
  <description>Formats and lints the example, so that its own pom holds only what a user needs.</description>

  <properties>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=percap,example -XepOpt:NullAway:JSpecifyMode=true</nullaway>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>percap</groupId>
      <artifactId>percap-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>library/src/main/java</sourceDirectory>
  </build>
</project>
