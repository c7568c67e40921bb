package dev.espalier.cli;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaUpdate;
import dev.espalier.schema.SourceKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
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
            description =
                    "An XSD (repeat it for several), a DTD or a saved schema. Without it, the schema is inferred from all inputs.")
    private List<String> schemaFiles = new ArrayList<>();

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
        return Inputs.find(patterns, schemaFiles.isEmpty() || !schemaOptions.knowsRootOf(givenSchema()), terminal);
    }

    /** Finds the inputs of a command that infers no schema, and reads a file twice before it trusts its rows. */
    Inputs inputsForPulling(Terminal terminal) {
        boolean needsRoot = !schemaFiles.isEmpty() && !schemaOptions.knowsRootOf(givenSchema());
        return Inputs.find(patterns, needsRoot || badFiles != OnProblem.FAIL, terminal);
    }

    private SchemaArguments givenSchema() {
        return new SchemaArguments(schemaFiles);
    }

    /** Starts the flattener of a view, which needs no schema but uses one that is given. */
    FlattenerBuilder builderOf(View view, Inputs inputs, Terminal terminal) {
        return schemaFiles.isEmpty()
                ? Flattener.builder(view)
                : Flattener.builder(schemaOptions.read(givenSchema(), inputs.sources(), terminal), view);
    }

    /** Returns the given schema, or else infers one; there is none if every input is empty. */
    Optional<HierarchicalSchema> schema(Inputs inputs, Terminal terminal) {
        if (!schemaFiles.isEmpty()) {
            return Optional.of(schemaOptions.read(givenSchema(), inputs.sources(), terminal));
        }
        if (inputs.sources().stream().allMatch(RunOptions::isBlank)) {
            return Optional.empty();
        }
        return Optional.of(schemaOptions.build(samplesOf(inputs), terminal));
    }

    private SchemaBuilder samplesOf(Inputs inputs) {
        SchemaBuilder samples = HierarchicalSchema.fromSamples(inputs.sources());
        return badFiles == OnProblem.FAIL ? samples : samples.skipBadSamples();
    }

    /**
     * Returns the schema for adding the inputs to tables that were loaded with an earlier one, whose names must stay.
     *
     * @param given what {@link #schema} made of them alone
     */
    HierarchicalSchema successorOf(HierarchicalSchema stored, HierarchicalSchema given, Inputs inputs) {
        boolean inferred = schemaFiles.isEmpty();
        if (inferred
                && EnumSet.of(SourceKind.XSD, SourceKind.DTD, SourceKind.CODE).contains(stored.sourceKind())) {
            return schemaOptions.use(stored.toBuilder(), SchemaBuilder::build);
        }
        if (stored.sourceKind() != given.sourceKind()
                || (!inferred
                        && (givenSchema().isSaved()
                                || given.changesSince(stored).changes().isEmpty()))) {
            return given;
        }
        SchemaBuilder source = inferred ? samplesOf(inputs) : schemaOptions.builderOf(givenSchema());
        SchemaUpdate update = schemaOptions.use(source.limits(stored.limits()), stored::update);
        // Documents may differ from an inferred order, so that alone needs no new schema.
        boolean onlyReordered = inferred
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
