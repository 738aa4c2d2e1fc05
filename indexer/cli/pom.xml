<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.lineage</groupId>
    <artifactId>lineage-indexer</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>lineage-cli</artifactId>
  <description>The commands. Builds lineage.jar, and puts its libraries beside it.</description>

  <dependencies>
    <!-- First, since Java cannot archive its old class files, and opens every jar before theirs. -->
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>dev.lineage</groupId>
      <artifactId>lineage-server</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.lineage</groupId>
      <artifactId>lineage-embedded</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <!-- Last, and without the core, which would else follow it far down the class path. -->
    <dependency>
      <groupId>dev.lineage</groupId>
      <artifactId>lineage-pull</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion>
          <groupId>dev.lineage</groupId>
          <artifactId>lineage</artifactId>
        </exclusion>
      </exclusions>
    </dependency>

    <dependency>
      <groupId>org.neo4j.test</groupId>
      <artifactId>neo4j-harness</artifactId>
      <version>${neo4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-suite</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>${selenium.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-support</artifactId>
      <version>${selenium.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.4.240</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
      <version>2.0.8</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <installation>${project.basedir}/../target</installation>
  </properties>

  <build>
    <finalName>lineage</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The suite is the longest, and this order starts it among the first. -->
          <runOrder>reversealphabetical</runOrder>
          <includes>
            <include>**/*Test.java</include>
            <include>**/*Suite.java</include>
          </includes>
          <excludes>
            <exclude>**/*$*</exclude>
            <exclude>**/neo4j/query/*Test.java</exclude>
            <exclude>**/StoredFormatTest.java</exclude>
          </excludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <outputDirectory>${installation}</outputDirectory>
          <archive>
            <manifest>
              <mainClass>dev.lineage.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
            </manifest>
            <manifestEntries>
              <Add-Opens>java.base/java.nio java.base/java.io java.base/sun.nio.ch</Add-Opens>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.eclipse.collections,org.eclipse.jgit</excludeGroupIds>
              <outputDirectory>${installation}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Java checks a signed jar at every start, and leaves its classes out of the class archive.
           So these are copied without their signatures. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>unsigned-libraries</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <macrodef name="unsign">
                  <attribute name="library"/>
                  <sequential>
                    <local name="name"/>
                    <basename property="name" file="@{library}"/>
                    <jar destfile="${project.build.directory}/unsigned/${name}">
                      <zipfileset src="@{library}" excludes="META-INF/MANIFEST.MF META-INF/*.SF META-INF/*.RSA"/>
                    </jar>
                  </sequential>
                </macrodef>
                <unsign library="${org.eclipse.collections:eclipse-collections:jar}"/>
                <unsign library="${org.eclipse.collections:eclipse-collections-api:jar}"/>
                <unsign library="${org.eclipse.jgit:org.eclipse.jgit:jar}"/>
                <copy todir="${installation}/lib">
                  <fileset dir="${project.build.directory}/unsigned"/>
                </copy>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>checked</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.lineage</groupId>
          <artifactId>lineage</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>dev.lineage</groupId>
          <artifactId>lineage-neo4j</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
          </plugin>
          <!-- The JDBC driver brings Netty 4.2, so tests load it on a class path of its own. As a
               plugin's dependency it is resolved apart from ours, and is packed into one jar. -->
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <dependencies>
              <dependency>
                <groupId>org.neo4j</groupId>
                <artifactId>neo4j-jdbc</artifactId>
                <version>6.8.0</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <id>jdbc-driver</id>
                <phase>process-test-resources</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <zip destfile="${project.build.directory}/jdbc/neo4j-jdbc.jar" duplicate="preserve" compress="false">
                      <archives>
                        <zips>
                          <path refid="maven.plugin.classpath"/>
                        </zips>
                      </archives>
                    </zip>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
