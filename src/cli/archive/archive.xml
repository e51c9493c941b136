<?xml version="1.0" encoding="UTF-8"?>
<!-- The layout of cnsc-cli-VERSION.zip, whose folder bin goes on the PATH. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>command-line</id>
  <formats>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>${root}/target/cnsc-cli-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>cnsc-cli.jar</destName>
    </file>
    <file>
      <source>${project.basedir}/archive/cnsc</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>${project.basedir}/archive/cnsc.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>windows</lineEnding>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${root}</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>docs/**</include>
        <include>examples/data/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
