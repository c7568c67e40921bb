package dev.espalier.cli.options;

import dev.espalier.ReadLimits;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options of every command that makes a schema, and the making of it. */
public class SchemaOptions extends SettingOptions {
    /** For a command that names the schema's files in its own way. */
    public SchemaOptions() {
        this(Setting.in(Setting.Scope.SHAPE, Setting.Scope.READ, Setting.Scope.FRAME).stream()
                .filter(setting -> setting != Setting.SCHEMA)
                .toList());
    }

    public SchemaOptions(List<Setting> offered) {
        super(offered);
    }

    public ReadLimits readLimits() {
        return settings().applyTo(ReadLimits.DEFAULT);
    }

    /** Finds documents, leaving out the catalogs and some other files of the command. */
    public Inputs inputs(List<String> patterns, List<?> others, boolean readTwice, Terminal terminal) {
        FileSet own = new FileSet(Stream.concat(others.stream(), settings().all(Setting.CATALOG).stream())
                .toList());
        return Inputs.find(patterns, own, readTwice, settings(), terminal);
    }

    /** Returns whether a schema can be used without looking at the documents for their root. */
    public boolean knowsRootOf(SchemaArguments schema) {
        boolean needsDocuments = settings().flag(Setting.KEEP_USED, false)
                || settings().flag(Setting.INFER_TYPES, false)
                || settings().flag(Setting.OPEN_WILDCARDS, false);
        return !needsDocuments && (settings().text(Setting.ROOT).isPresent() || schema.isSaved());
    }

    /** Returns the files of a schema with the catalogs. */
    public SchemaFiles files(SchemaArguments schema) {
        SchemaFiles files = schema.files();
        for (String catalog : settings().all(Setting.CATALOG)) {
            files = files.withCatalog(Path.of(catalog));
        }
        return files;
    }

    /** Returns the schema in some files. The documents, if any, tell the root unless it is known. */
    public HierarchicalSchema read(SchemaArguments schema, List<Source> documents, Terminal terminal) {
        return build(builderOf(schema).documents(documents), terminal);
    }

    public SchemaBuilder builderOf(SchemaArguments schema) {
        return HierarchicalSchema.fromFile(files(schema));
    }

    /** Builds a schema with these options, and tells the user its warnings. */
    public HierarchicalSchema build(SchemaBuilder builder, Terminal terminal) {
        HierarchicalSchema schema = use(builder, SchemaBuilder::build);
        schema.warnings().forEach(warning -> terminal.note("warning: " + warning));
        return schema;
    }

    /** Lends a builder with these options, while the files that they name are open. */
    public <T> T use(SchemaBuilder builder, Function<SchemaBuilder, T> action) {
        try (Sources samples = Sources.find(settings().all(Setting.KEEP_USED_BY))) {
            builder.settings(settings());
            return action.apply(samples.list().isEmpty() ? builder : builder.keepUsedBy(samples.list()));
        }
    }
}
