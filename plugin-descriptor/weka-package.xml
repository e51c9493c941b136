<?xml version="1.0" encoding="UTF-8"?>
<!-- The layout of cnsc-VERSION.zip. Weka refuses a zip with a wrapping folder. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>weka-package</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${root}/plugin-descriptor</directory>
      <outputDirectory/>
      <includes>
        <include>*.props</include>
      </includes>
      <filtered>true</filtered>
    </fileSet>
    <fileSet>
      <directory>${root}</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/data/*.arff</include>
        <include>examples/data/README.md</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <!-- Jars at the top are visible to Weka and to other packages; those in lib are private. -->
    <dependencySet>
      <includes>
        <include>cnsc:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <excludes>
        <exclude>cnsc:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
