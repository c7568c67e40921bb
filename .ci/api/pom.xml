<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Compares the jar ${old} with the jar ${new}. The script beside this file runs it for each module. -->
  <groupId>dev.espalier</groupId>
  <artifactId>api-comparison</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <build>
    <directory>${reports}</directory>
    <plugins>
      <plugin>
        <groupId>com.github.siom79.japicmp</groupId>
        <artifactId>japicmp-maven-plugin</artifactId>
        <version>0.27.0</version>
        <configuration>
          <oldVersion><file><path>${old}</path></file></oldVersion>
          <newVersion><file><path>${new}</path></file></newVersion>
          <parameter>
            <skipPomModules>false</skipPomModules>
            <onlyModified>true</onlyModified>
            <ignoreMissingClasses>true</ignoreMissingClasses>
            <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
            <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
            <excludes>
              <exclude>dev.espalier.internal</exclude>
              <exclude>dev.espalier.*.internal</exclude>
              <!-- Each of the rest has its upgrade step in CHANGELOG.md. -->
            </excludes>
          </parameter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
