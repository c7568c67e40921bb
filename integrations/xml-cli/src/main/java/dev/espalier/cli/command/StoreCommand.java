package dev.espalier.cli.command;

import dev.espalier.EspalierException;
import dev.espalier.cli.describe.SchemaTree;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.SchemaArguments;
import dev.espalier.cli.options.SchemaOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaUpdate;
import dev.espalier.store.SchemaStore;
import dev.espalier.store.StoreEntry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Keep named schemas in a folder.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class StoreCommand {
    private static final String SOURCES = "XSDs, a DTD, a saved schema, or XML or JSON samples, which are kept.";
    private static final String FOLDER = "Where it is filed, such as finance/sepa.";
    private static final String DESCRIPTION = "What it is for.";
    private static final String TRANSFORMATION = "The name of something that uses the schema.";

    private final Terminal terminal;

    /** The schema that an action is about. */
    static final class Target {
        @Parameters(index = "0", paramLabel = "DIR", description = "The store.")
        private Path directory;

        @Parameters(index = "1", paramLabel = "NAME", description = "The schema's name.")
        private String name;

        SchemaStore store() {
            return SchemaStore.at(directory);
        }
    }

    StoreCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(name = "create", description = "Add a schema.")
    void create(
            @Mixin Target target,
            @Parameters(index = "2..*", arity = "1..*", paramLabel = "SOURCE", description = SOURCES)
                    List<String> sources,
            @Option(names = "--folder", paramLabel = "FOLDER", defaultValue = "", description = FOLDER) String folder,
            @Option(names = "--description", paramLabel = "TEXT", defaultValue = "", description = DESCRIPTION)
                    String description,
            @Mixin SchemaOptions options) {
        HierarchicalSchema schema = define(sources, options);
        print(target.store().create(target.name, folder, description, schema));
    }

    @Command(
            name = "list",
            description = "List the schemas: name, folder, kind, root, revision, transformations, description.")
    void list(
            @Parameters(paramLabel = "DIR", description = "The store.") Path directory,
            @Option(names = "--folder", paramLabel = "FOLDER", description = "Only this folder and those in it.")
                    @Nullable
                    String folder) {
        if (Files.notExists(directory)) {
            throw new EspalierException("There is no store at " + directory + ". 'espalier store create' makes one.");
        }
        SchemaStore.at(directory).list().stream()
                .filter(entry -> folder == null || (entry.folder() + "/").startsWith(folder.replaceFirst("/?$", "/")))
                .forEach(this::print);
    }

    @Command(name = "show", description = "Print a schema's groups and columns.")
    void show(
            @Mixin Target target,
            @Option(names = "--save", paramLabel = "FILE", description = "Also save it, for --schema.") @Nullable
                    Path file) {
        HierarchicalSchema schema = target.store().load(target.name);
        Optional.ofNullable(file).ifPresent(copy -> SchemaArguments.save(schema, copy));
        terminal.print(SchemaTree.of(schema));
    }

    @Command(name = "download", description = "Write a schema's original sources, byte for byte.")
    void download(
            @Mixin Target target,
            @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to write them.")
                    Path out) {
        target.store().download(target.name, out).forEach(file -> terminal.print(file + "\n"));
    }

    @Command(name = "describe", description = "Change a schema's folder or description.")
    void describe(
            @Mixin Target target,
            @Option(names = "--folder", paramLabel = "FOLDER", description = FOLDER) @Nullable String folder,
            @Option(names = "--description", paramLabel = "TEXT", description = DESCRIPTION) @Nullable
                    String description) {
        print(target.store().describe(target.name, folder, description));
    }

    @Command(name = "edit", description = "Change a schema's root or shaping, or define it anew from sources.")
    void edit(
            @Mixin Target target,
            @Parameters(index = "2..*", arity = "0..*", paramLabel = "SOURCE", description = SOURCES) @Nullable
                    List<String> sources,
            @Mixin SchemaOptions options) {
        print(target.store()
                .edit(
                        target.name,
                        old -> sources == null ? options.build(old.toBuilder(), terminal) : define(sources, options)));
    }

    @Command(
            name = "update",
            description = "Update a schema from a new XSD or DTD or more samples, and print the changes.")
    void update(
            @Mixin Target target,
            @Parameters(
                            index = "2..*",
                            arity = "1..*",
                            paramLabel = "SOURCE",
                            description = "Of the kind it was made from.")
                    List<String> sources,
            @Option(names = "--dry-run", description = "Only print the changes.") boolean dryRun,
            @Mixin SchemaOptions options) {
        HierarchicalSchema old = target.store().load(target.name);
        if (new SchemaArguments(sources).isSaved()) {
            throw new EspalierException(
                    sources.get(0) + " is a saved schema. Use 'espalier store edit' to put it in place.");
        }
        SchemaUpdate update = withBuilder(
                sources,
                options,
                source -> options.use(
                        source.limits(old.limits()),
                        builder -> dryRun ? old.update(builder) : target.store().update(target.name, builder)));
        update.schema().warnings().forEach(warning -> terminal.note("warning: " + warning));
        terminal.print(update + "\n");
    }

    @Command(name = "delete", description = "Remove a schema.")
    void delete(@Mixin Target target) {
        target.store().delete(target.name);
    }

    @Command(name = "attach", description = "Note that a transformation uses a schema, which protects it.")
    void attach(
            @Mixin Target target,
            @Parameters(index = "2", paramLabel = "TRANSFORMATION", description = TRANSFORMATION) String user) {
        print(target.store().attach(target.name, user));
    }

    @Command(name = "detach", description = "Note that a transformation no longer uses a schema.")
    void detach(
            @Mixin Target target,
            @Parameters(index = "2", paramLabel = "TRANSFORMATION", description = TRANSFORMATION) String user) {
        print(target.store().detach(target.name, user));
    }

    private HierarchicalSchema define(List<String> sources, SchemaOptions options) {
        return withBuilder(sources, options, builder -> options.build(builder, terminal));
    }

    private <T> T withBuilder(List<String> sources, SchemaOptions options, Function<SchemaBuilder, T> use) {
        SchemaArguments schema = SchemaArguments.among(sources);
        if (schema.isEmpty()) {
            try (Inputs samples = options.inputs(sources, List.of(), false, terminal)) {
                return use.apply(
                        HierarchicalSchema.fromSamples(samples.sources()).keepSamples());
            }
        }
        if (schema.names().size() < sources.size()) {
            throw new EspalierException(schema.names().get(0) + " is a schema, so no document can be given with it.");
        }
        return use.apply(options.builderOf(schema));
    }

    private void print(StoreEntry entry) {
        terminal.print(String.join(
                        "\t",
                        entry.name(),
                        entry.folder(),
                        entry.sourceKind().label(),
                        entry.root(),
                        String.valueOf(entry.revision()),
                        String.join(", ", entry.transformations()),
                        entry.description().replaceAll("\\p{Cntrl}+", " "))
                + "\n");
    }
}
