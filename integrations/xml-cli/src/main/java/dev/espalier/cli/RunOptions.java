package dev.espalier.cli;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs and options of every command that reads documents. */
final class RunOptions {
    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "Files, folders, globs, .gz and .zip files, or - for standard input.")
    private List<String> patterns = new ArrayList<>();

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "An XSD, a DTD or a saved schema. Without it, the schema is inferred from all inputs.")
    private @Nullable String schemaFile;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Positive.class,
            description = "How many threads read (one for each core).")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--validate", description = "Also check documents against the XSD.")
    private boolean validate;

    @Option(
            names = "--bad-values",
            paramLabel = "POLICY",
            description = "fail (the default), reject or ignore a value that does not fit its type.")
    private OnProblem badValues = OnProblem.FAIL;

    @Option(
            names = "--unknown-content",
            paramLabel = "POLICY",
            description = "The same for content that the schema does not know.")
    private OnProblem unknownContent = OnProblem.FAIL;

    @Option(
            names = "--bad-files",
            paramLabel = "POLICY",
            description = "The same for a file that fails, which then gives no rows.")
    private OnProblem badFiles = OnProblem.FAIL;

    @Mixin
    private SchemaOptions schemaOptions = new SchemaOptions();

    /** Finds the inputs, ready to be read a second time if the schema must come from them. */
    Inputs inputs(Terminal terminal) {
        return Inputs.find(patterns, schemaFile == null || !schemaOptions.knowsRootOf(schemaFile), terminal);
    }

    /** Finds the inputs of a command that infers no schema, and reads a file twice before it trusts its rows. */
    Inputs inputsForPulling(Terminal terminal) {
        boolean needsRoot = schemaFile != null && !schemaOptions.knowsRootOf(schemaFile);
        return Inputs.find(patterns, needsRoot || badFiles != OnProblem.FAIL, terminal);
    }

    boolean hasSchemaFile() {
        return schemaFile != null;
    }

    /** Returns the given schema, or else infers one; there is none if every input is empty. */
    Optional<HierarchicalSchema> schema(Inputs inputs, Terminal terminal) {
        if (schemaFile != null) {
            return Optional.of(schemaOptions.fromFile(schemaFile, inputs.sources(), terminal));
        }
        if (inputs.sources().stream().allMatch(RunOptions::isBlank)) {
            return Optional.empty();
        }
        SchemaBuilder samples = HierarchicalSchema.fromSamples(inputs.sources());
        return Optional.of(schemaOptions.build(
                badFiles == OnProblem.FAIL ? samples : samples.skipBadSamples(), SchemaLimits.DEFAULT, terminal));
    }

    /**
     * Returns the schema for adding the inputs to tables that were loaded with an earlier one, whose names must stay.
     *
     * @param given what {@link #schema} made of them alone
     */
    HierarchicalSchema successorOf(HierarchicalSchema stored, HierarchicalSchema given, Inputs inputs) {
        if (stored.sourceKind() != given.sourceKind()
                || (schemaFile != null
                        && (SchemaOptions.isSaved(schemaFile)
                                || given.changesSince(stored).changes().isEmpty()))) {
            return given;
        }
        SchemaBuilder source = schemaFile != null
                ? schemaOptions.builderOf(schemaFile)
                : HierarchicalSchema.fromSamples(inputs.sources());
        SchemaUpdate update = schemaOptions.use(
                badFiles == OnProblem.FAIL ? source : source.skipBadSamples(), stored.limits(), stored::update);
        // Documents may differ from an inferred order, so that alone needs no new schema.
        boolean onlyReordered = schemaFile == null
                && !update.changes().isEmpty()
                && update.changes().stream().allMatch(change -> change.kind() == SchemaChange.Kind.ORDER_CHANGED);
        return onlyReordered ? stored : update.schema();
    }

    private static boolean isBlank(Source source) {
        try {
            return DocumentFormat.of(source).isEmpty();
        } catch (EspalierException reportedWhenItIsRead) {
            return false;
        }
    }

    /** Returns the flattener of a schema or of views, with these options. */
    Flattener flattener(FlattenerBuilder builder, ProgressBar progress) {
        if (validate) {
            builder.validating();
        }
        return builder.threads(threads)
                .limits(schemaOptions.readLimits())
                .badValues(badValues)
                .unknownContent(unknownContent)
                .badSources(badFiles)
                .progress(progress)
                .build();
    }
}
