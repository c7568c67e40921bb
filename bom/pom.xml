<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, which would impose the versions of our own dependencies on those who import it. -->
  <groupId>dev.espalier</groupId>
  <artifactId>espalier-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Espalier bill of materials</name>
  <description>Keeps all Espalier modules at one version.</description>
  <inceptionYear>2027</inceptionYear>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-model</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-parse</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-build</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-archives</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-ledger</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-files</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-jms</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-codegen</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-assertj</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.espalier</groupId>
        <artifactId>xml-baseline</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <!-- `mvn spotless:apply` visits every module. -->
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
