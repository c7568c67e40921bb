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
              <!-- Public only because they are nested in an interface, which itself is not. -->
              <exclude>dev.espalier.build.Target$*</exclude>
              <exclude>dev.espalier.schema.Importer$*</exclude>
              <!-- A new element with a default breaks no use of an annotation. -->
              <exclude>dev.espalier.At#xml()</exclude>
              <exclude>dev.espalier.At#shape()</exclude>
              <!-- Each of the rest has its upgrade step in CHANGELOG.md. -->
              <exclude>dev.espalier.OutputOptions#OutputOptions(java.nio.charset.Charset,boolean,int,dev.espalier.OutputOptions$IllegalCharacters)</exclude>
              <exclude>dev.espalier.rows.RowBatch#cells()</exclude>
              <exclude>dev.espalier.rows.RowBatch#RowBatch(dev.espalier.Group,dev.espalier.internal.cells.CellTable)</exclude>
              <exclude>dev.espalier.schema.HierarchicalSchema#plan()</exclude>
              <exclude>dev.espalier.jdbc.LoadedSource</exclude>
              <exclude>dev.espalier.jdbc.LoadedTables#sources()</exclude>
              <exclude>dev.espalier.jdbc.OnChange</exclude>
              <exclude>dev.espalier.jdbc.Loader$Builder#changedSources(dev.espalier.jdbc.OnChange)</exclude>
              <exclude>dev.espalier.jdbc.LoadReport#LoadReport(dev.espalier.parse.report.Report,java.util.List,java.util.List)</exclude>
              <exclude>dev.espalier.jdbc.ParquetSink</exclude>
            </excludes>
          </parameter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
