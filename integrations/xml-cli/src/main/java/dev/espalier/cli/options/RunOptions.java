package dev.espalier.cli.options;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.KindFolders;
import dev.espalier.files.TableFolder;
import dev.espalier.jdbc.Loader;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.View;
import dev.espalier.schema.DocumentKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        settings().requireFitForView(!givenSchema().isEmpty());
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

    /** Returns the loader of each kind with its documents. */
    public Map<Loader, List<Source>> loadersOf(List<DocumentKind> kinds, Settings loading, ProgressBar progress) {
        Map<Loader, List<Source>> loads = new LinkedHashMap<>();
        for (DocumentKind kind : kinds) {
            Loader loader = Loader.builder(kind.schema())
                    .flattener(flattener(Flattener.builder(kind.schema()), progress))
                    .schemaCoversSources(givenSchema().isEmpty())
                    .settings(loading)
                    .build();
            loads.put(loader, kind.documents());
        }
        return loads;
    }
}
