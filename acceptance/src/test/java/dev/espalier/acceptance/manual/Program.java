package dev.espalier.acceptance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** The examples of one page as a Java program. */
record Program(Page page, String source) {
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
    private static final String IMPLIED_IMPORTS = """
            import static dev.espalier.build.Fragment.element;
            import dev.espalier.*;
            import dev.espalier.build.*;
            import dev.espalier.parse.*;
            import dev.espalier.parse.report.*;
            import dev.espalier.rows.*;
            import dev.espalier.schema.*;
            import dev.espalier.store.*;
            import java.io.*;
            import java.math.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            """;

    static Program of(Page page, Fixture fixture) throws IOException {
        List<String> steps = fixture.around(page.examples());
        StringBuilder imports = new StringBuilder(IMPLIED_IMPORTS);
        // A failure must end the JVM, though a broker's or Spark's threads are still running.
        StringBuilder body = new StringBuilder(
                "Thread.currentThread().setUncaughtExceptionHandler((t, e) -> { e.printStackTrace(); System.exit(1); });\n");
        StringBuilder topLevel = new StringBuilder();
        for (String step : steps) {
            IMPORT.matcher(step)
                    .results()
                    .forEach(found -> imports.append(found.group()).append('\n'));
            // Each step is a class inside the one before, so it sees the earlier names and may declare them anew.
            body.append("new Object() { void run() throws Exception {\n");
            // A sealed type cannot be local.
            (step.startsWith("sealed ") ? topLevel : body)
                    .append(IMPORT.matcher(step).replaceAll(""));
        }
        body.append("}}.run();\n".repeat(steps.size()));
        return new Program(
                page,
                imports + "class Examples { public static void main(String[] args) throws Exception {\n" + body + "}}\n"
                        + topLevel);
    }

    String run(Path scratch, Jvm jvm) throws IOException, InterruptedException {
        String classPath = jvm.classPath();
        compile(Files.writeString(scratch.resolve("Examples.java"), source), classPath);

        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvm.options());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-ea"));
        command.addAll(List.of("-cp", "." + File.pathSeparator + classPath, "Examples"));
        Path log = scratch.resolve("Examples.log");
        Process process = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            boolean ended = process.waitFor(3, TimeUnit.MINUTES);
            String output = new String(Files.readAllBytes(log), UTF_8);
            if (!ended || process.exitValue() != 0) {
                throw failure(ended ? "failed" : "did not end", output);
            }
            return output;
        } finally {
            process.destroyForcibly();
        }
    }

    private void compile(Path file, String classPath) {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = {
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-cp",
            classPath,
            "-sourcepath",
            file.resolveSibling("src/main/java").toString(),
            "-d",
            file.resolveSibling("").toString(),
            file.toString()
        };
        if (ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments) != 0) {
            throw failure("does not compile", messages.toString(UTF_8));
        }
    }

    private AssertionError failure(String what, String output) {
        return new AssertionError("An example of " + page.file() + " " + what
                + ". Its context is in acceptance/fixtures/" + page + ".\n" + output);
    }
}
