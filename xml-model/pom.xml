<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.espalier</groupId>
    <artifactId>espalier-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>xml-model</artifactId>
  <name>Espalier model</name>
  <description>Hierarchical schemas, their importers, value types and row batches.</description>

  <dependencies>
    <dependency>
      <groupId>jaxen</groupId>
      <artifactId>jaxen</artifactId>
    </dependency>
    <dependency>
      <groupId>org.codehaus.woodstox</groupId>
      <artifactId>stax2-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml</groupId>
      <artifactId>aalto-xml</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.woodstox</groupId>
      <artifactId>woodstox-core</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.glassfish.jaxb</groupId>
      <artifactId>xsom</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- Woodstox's factory carries an annotation whose class it does not ship. -->
            <arg>-Xlint:-classfile</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Shading replaces the jar, so it must start from a plain one each time. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <!-- The jar of either tokenizer would become the host's StAX provider, and change how its XML is read. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>com.fasterxml:aalto-xml</include>
                  <include>com.fasterxml.woodstox:woodstox-core</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.aalto</pattern>
                  <shadedPattern>dev.espalier.internal.aalto</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.ctc.wstx</pattern>
                  <shadedPattern>dev.espalier.internal.woodstox</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <!-- Scanners recognize both by what is in META-INF/maven. -->
                  <artifact>com.fasterxml*:*</artifact>
                  <includes>
                    <include>com/**</include>
                    <include>META-INF/LICENSE*</include>
                    <include>META-INF/NOTICE*</include>
                    <include>META-INF/maven/com.fasterxml*/**</include>
                  </includes>
                  <excludes>
                    <!-- Woodstox's validators and its OSGi support, which are never loaded. -->
                    <exclude>com/ctc/wstx/shaded/**</exclude>
                    <exclude>com/ctc/wstx/msv/**</exclude>
                    <exclude>com/ctc/wstx/osgi/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>dev.espalier:xml-model</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <!-- The compiler's descriptor lists no packages, so it also covers the relocated ones. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>module-info.class</resource>
                  <file>${project.build.outputDirectory}/module-info.class</file>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
