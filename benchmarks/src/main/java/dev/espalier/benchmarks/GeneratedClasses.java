package dev.espalier.benchmarks;

import com.sun.tools.xjc.Driver;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Classes for a public schema. Compiling takes longer than a benchmark does, so they are kept under {@code target}. */
final class GeneratedClasses {
    interface Generator {
        void writeTo(Path sources) throws Exception;
    }

    private GeneratedClasses() {}

    /** Returns the classes that xjc makes of an XSD or a DTD. */
    static ClassLoader ofXjc(Path grammar, String... options) throws Exception {
        return of("xjc-" + grammar.getFileName(), sources -> {
            List<String> arguments = new ArrayList<>(List.of(options));
            if (grammar.toString().endsWith(".dtd")) {
                // Without this, xjc opens no DTD, not even the one that it is given.
                System.setProperty("enableExternalEntityProcessing", "true");
                arguments.add("-dtd");
            }
            arguments.addAll(List.of("-quiet", "-encoding", "UTF-8", "-d", sources.toString(), grammar.toString()));
            if (Driver.run(arguments.toArray(String[]::new), System.out, System.err) != 0) {
                throw new IllegalStateException("xjc failed on " + grammar);
            }
        });
    }

    static ClassLoader of(String name, Generator generator) throws Exception {
        Path kept = Path.of("target", "generated-classes", name);
        if (!Files.isDirectory(kept)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(kept.getParent()), "draft");
            generator.writeTo(draft);
            compile(draft);
            Files.move(draft, kept);
        }
        return new URLClassLoader(new URL[] {kept.toUri().toURL()}, GeneratedClasses.class.getClassLoader());
    }

    private static void compile(Path sources) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path")));
        try (Stream<Path> files = Files.walk(sources)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new IllegalStateException("The classes in " + sources + " do not compile");
        }
    }
}
