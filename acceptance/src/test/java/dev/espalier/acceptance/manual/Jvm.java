package dev.espalier.acceptance.manual;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The class path and options with which a page's examples run. */
record Jvm(String classPath, List<String> options) {
    static Jvm of(Page page) throws IOException {
        if (!page.name().equals("spark")) {
            return new Jvm(System.getProperty("java.class.path"), List.of());
        }
        // Spark brings its own versions of many libraries, so it cannot share the class path of these tests.
        Path built = Page.HOME.resolve("integrations/xml-spark/target");
        assumeTrue(Files.exists(built.resolve("classpath.txt")), "Maven has not built xml-spark");
        return new Jvm(
                built.resolve("classes")
                        + File.pathSeparator
                        + Files.readString(built.resolve("classpath.txt")).strip(),
                List.of(System.getProperty("spark.jvm").strip().split("\\s+", -1)));
    }
}
