package dev.espalier.cli;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import dev.espalier.schema.Naming;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that makes a schema, and the making of it. */
final class SchemaOptions {

    @Option(names = "--root", paramLabel = "NAME", description = "The root element, as name or {namespace}name.")
    private @Nullable String root;

    @Option(
            names = "--catalog",
            paramLabel = "FILE",
            description = "An XML catalog that resolves the schema's remote locations.")
    private List<Path> catalogs = new ArrayList<>();

    @Option(names = "--layout", paramLabel = "LAYOUT", description = "compact (the default), per-path or per-element.")
    private @Nullable Layout layout;

    @Option(names = "--naming", paramLabel = "STYLE", description = "snake-case (the default) or oracle.")
    private @Nullable Naming naming;

    @Option(names = "--select", paramLabel = "PATH", description = "Keep only these paths.")
    private List<String> selected = new ArrayList<>();

    @Option(names = "--exclude", paramLabel = "PATH", description = "Leave out a path.")
    private List<String> excluded = new ArrayList<>();

    @Option(names = "--keep-used-by", paramLabel = "INPUT", description = "Keep only what these documents use.")
    private List<String> usedBy = new ArrayList<>();

    @Option(names = "--rename", paramLabel = "PATH=NAME", description = "Name the group or column at a path.")
    private Map<String, String> renamed = new LinkedHashMap<>();

    @Option(names = "--type", paramLabel = "PATH=TYPE", description = "Override a type, such as /a/b=decimal.")
    private Map<String, ValueType> types = new LinkedHashMap<>();

    @Option(names = "--all-text", description = "Read every value as text.")
    private boolean allText;

    @Option(names = "--repeating", paramLabel = "PATH", description = "Declare that an element repeats.")
    private List<String> repeating = new ArrayList<>();

    @Option(
            names = "--max-elements",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most element declarations (9999).")
    private @Nullable Integer maxElements;

    @Option(
            names = "--max-fields",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most data columns (10000).")
    private @Nullable Integer maxFields;

    @Option(
            names = "--max-groups",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most groups (500).")
    private @Nullable Integer maxGroups;

    @Option(
            names = "--max-depth",
            paramLabel = "N",
            converter = Positive.class,
            description = "The most levels in the schema (20).")
    private @Nullable Integer maxDepth;

    @Mixin
    private ReadLimitOptions readLimits = new ReadLimitOptions();

    ReadLimits readLimits() {
        return readLimits.limits();
    }

    /** Returns whether a schema can be used without looking at the documents for their root. */
    boolean knowsRootOf(SchemaArguments schema) {
        return root != null || schema.isSaved();
    }

    /** Returns the files of a schema with the catalogs. */
    SchemaFiles files(SchemaArguments schema) {
        SchemaFiles files = schema.files();
        for (Path catalog : catalogs) {
            files = files.withCatalog(catalog);
        }
        return files;
    }

    /** Returns the schema in some files. The documents, if any, tell the root unless it is known. */
    HierarchicalSchema read(SchemaArguments schema, List<Source> documents, Terminal terminal) {
        return build(builderOf(schema).rootOf(documents), terminal);
    }

    SchemaBuilder builderOf(SchemaArguments schema) {
        return HierarchicalSchema.fromFile(files(schema));
    }

    /** Builds a schema with these options, and tells the user its warnings. */
    HierarchicalSchema build(SchemaBuilder builder, Terminal terminal) {
        HierarchicalSchema schema = use(builder, SchemaBuilder::build);
        schema.warnings().forEach(warning -> terminal.note("warning: " + warning));
        return schema;
    }

    /** Lends a builder with these options, while the files that they name are open. */
    <T> T use(SchemaBuilder builder, Function<SchemaBuilder, T> action) {
        try (Sources samples = Sources.find(usedBy)) {
            return action.apply(applyTo(builder, samples));
        }
    }

    private SchemaBuilder applyTo(SchemaBuilder builder, Sources samples) {
        Optional.ofNullable(root).ifPresent(builder::root);
        Optional.ofNullable(layout).ifPresent(builder::layout);
        Optional.ofNullable(naming).ifPresent(builder::naming);
        selected.forEach(builder::select);
        excluded.forEach(builder::exclude);
        repeating.forEach(builder::repeating);
        renamed.forEach(builder::rename);
        types.forEach(builder::type);
        if (allText) {
            builder.allText();
        }
        if (!usedBy.isEmpty()) {
            builder.keepUsedBy(samples.list());
        }
        SchemaLimits unlessGiven = builder.limits();
        return builder.readLimits(readLimits())
                .limits(unlessGiven
                        .withMaxElements(Objects.requireNonNullElse(maxElements, unlessGiven.maxElements()))
                        .withMaxFields(Objects.requireNonNullElse(maxFields, unlessGiven.maxFields()))
                        .withMaxGroups(Objects.requireNonNullElse(maxGroups, unlessGiven.maxGroups()))
                        .withMaxDepth(Objects.requireNonNullElse(maxDepth, unlessGiven.maxDepth())));
    }
}
