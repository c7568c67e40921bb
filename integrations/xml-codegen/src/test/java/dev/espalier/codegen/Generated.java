package dev.espalier.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.RecordReader;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** The records of a schema, compiled with every warning as an error. */
final class Generated {
    final RecordGenerator generator;
    final Class<?> root;
    final RecordReader<?> reader;
    private final HierarchyBuilder builder;

    Generated(HierarchicalSchema schema, Path folder) throws Exception {
        generator = RecordGenerator.of(schema, "com.example");
        List<String> arguments =
                new ArrayList<>(List.of("-Xlint:all,-path", "-Werror", "-proc:none", "-encoding", "UTF-8"));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        generator.writeTo(folder).forEach(file -> arguments.add(file.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as(messages.toString(UTF_8)).isZero();

        ClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
        root = loader.loadClass(generator.rootClass());
        reader = RecordReader.of(root, schema);
        builder = HierarchyBuilder.of(schema);
    }

    List<?> read(Source document) {
        return reader.list(document);
    }

    /** Reads a document and writes it again. */
    String rebuild(Source document) {
        return builder.fromRecords(read(document)).asString();
    }

    String source(String simpleName) {
        return generator.sources().get("com.example." + simpleName);
    }
}
