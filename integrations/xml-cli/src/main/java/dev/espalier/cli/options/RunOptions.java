package dev.espalier.cli.options;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.KindFolders;
import dev.espalier.files.TableFolder;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.View;
import dev.espalier.schema.DocumentKind;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaUpdate;
import dev.espalier.schema.SourceKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Parameters;

/** The inputs and options of every command that reads documents. */
public final class RunOptions extends SchemaOptions {
    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "Files, folders, globs, compressed files, archives, or - for standard input.")
    private List<String> patterns = new ArrayList<>();

    public RunOptions() {
        super(Setting.in(
                Setting.Scope.SHAPE,
                Setting.Scope.READ,
                Setting.Scope.FRAME,
                Setting.Scope.FLATTEN,
                Setting.Scope.KINDS));
    }

    /** Finds the inputs, ready to be read a second time if the schema must come from them. */
    public Inputs inputs(Terminal terminal) {
        return inputs(List.of(), needsDocuments(), terminal);
    }

    /** Finds the inputs of a command that writes a folder, whose earlier files are neither read nor lost as inputs. */
    public Inputs inputsBeside(Path out, Terminal terminal) {
        List<Path> earlier = KindFolders.in(TableFolder.at(out)).writtenFiles();
        // Of the tables, only JSON Lines pass for documents when a folder above them is searched.
        boolean meant = patterns.stream().anyMatch(new FileSet(List.of(out))::covers);
        List<Path> tables = earlier.stream()
                .filter(file -> !meant && file.toString().endsWith(".jsonl"))
                .toList();
        Inputs inputs = inputs(tables, needsDocuments(), terminal);
        try {
            new FileSet(earlier).spare("--out", inputs.sources());
            return inputs;
        } catch (EspalierException e) {
            inputs.close();
            throw e;
        }
    }

    private boolean needsDocuments() {
        return givenSchema().isEmpty()
                || !knowsRootOf(givenSchema())
                || settings().flag(Setting.ALL_KINDS, false);
    }

    private Inputs inputs(List<Path> output, boolean readTwice, Terminal terminal) {
        List<String> schemas = SchemaArguments.among(givenSchema().names()).names();
        return inputs(patterns, Stream.concat(output.stream(), schemas.stream()).toList(), readTwice, terminal);
    }

    /** Finds the inputs of a command that infers no schema, and reads a file twice before it trusts its rows. */
    public Inputs inputsForPulling(Terminal terminal) {
        boolean needsRoot = !givenSchema().isEmpty() && !knowsRootOf(givenSchema());
        return inputs(List.of(), needsRoot || settings().skipsBadFiles(), terminal);
    }

    private SchemaArguments givenSchema() {
        return new SchemaArguments(settings().all(Setting.SCHEMA));
    }

    /** A view, ready to be read from some documents. */
    public record ViewOfDocuments(FlattenerBuilder flattener, List<Source> documents) {}

    /** Starts the flattener of a view, which needs no schema but uses one that is given. */
    public ViewOfDocuments prepare(View view, Inputs inputs, Terminal terminal) {
        if (!givenSchema().isEmpty()) {
            DocumentKind kind = Kinds.only(settings(), inputs.sources(), terminal);
            return new ViewOfDocuments(Flattener.builder(kind.schema(), view), kind.documents());
        }
        boolean picks = settings().text(Setting.ROOT).isPresent();
        return new ViewOfDocuments(
                Flattener.builder(view),
                picks ? Kinds.sort(settings(), inputs.sources(), terminal).documents() : inputs.sources());
    }

    /** Returns each kind of document with its schema, given or inferred. Blank inputs alone give none. */
    public List<DocumentKind> kinds(Inputs inputs, Terminal terminal) {
        boolean nothing = givenSchema().isEmpty() && inputs.sources().stream().allMatch(RunOptions::isBlank);
        return nothing ? List.of() : Kinds.all(settings(), inputs.sources(), terminal);
    }

    /** Starts the flattener of a view, which needs no schema but uses one that is given. */
    public FlattenerBuilder builderOf(View view, Inputs inputs, Terminal terminal) {
        return givenSchema().isEmpty()
                ? Flattener.builder(view)
                : Flattener.builder(read(givenSchema(), inputs.sources(), terminal), view);
    }

    /** Returns the given schema, or else infers one; there is none if every input is empty. */
    public Optional<HierarchicalSchema> schema(Inputs inputs, Terminal terminal) {
        if (!givenSchema().isEmpty()) {
            return Optional.of(read(givenSchema(), inputs.sources(), terminal));
        }
        if (inputs.sources().stream().allMatch(RunOptions::isBlank)) {
            return Optional.empty();
        }
        return Optional.of(build(HierarchicalSchema.fromSamples(inputs.sources()), terminal));
    }

    /**
     * Returns the schema for adding the inputs to tables that were loaded with an earlier one, whose names must stay.
     *
     * @param given what {@link #schema} made of them alone
     */
    public HierarchicalSchema successorOf(HierarchicalSchema stored, HierarchicalSchema given, Inputs inputs) {
        boolean inferred = givenSchema().isEmpty();
        if (inferred
                && EnumSet.of(SourceKind.XSD, SourceKind.DTD, SourceKind.CODE).contains(stored.sourceKind())) {
            return use(stored.toBuilder(), SchemaBuilder::build);
        }
        if (stored.sourceKind() != given.sourceKind()
                || (!inferred
                        && (givenSchema().isSaved()
                                || given.changesSince(stored).changes().isEmpty()))) {
            return given;
        }
        SchemaBuilder source = inferred ? HierarchicalSchema.fromSamples(inputs.sources()) : builderOf(givenSchema());
        SchemaUpdate update = use(source.limits(stored.limits()), stored::update);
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
    public Flattener flattener(FlattenerBuilder builder, ProgressBar progress) {
        return builder.settings(settings()).progress(progress).build();
    }
}
