<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>cnsc</groupId>
    <artifactId>cnsc-parent</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>cnsc-bench</artifactId>

  <dependencies>
    <dependency>
      <groupId>cnsc</groupId>
      <artifactId>cnsc-weka</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>nz.ac.waikato.cms.weka</groupId>
      <artifactId>weka-stable</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
