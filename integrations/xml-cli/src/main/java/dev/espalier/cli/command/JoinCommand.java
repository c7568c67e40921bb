package dev.espalier.cli.command;

import dev.espalier.AtomicFile;
import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.build.Composition;
import dev.espalier.build.Fragment;
import dev.espalier.build.JoinOptions;
import dev.espalier.build.JoinOptions.DuplicateParents;
import dev.espalier.build.JoinOptions.Placement;
import dev.espalier.build.JoinOptions.Unmatched;
import dev.espalier.build.NullValues;
import dev.espalier.build.RejectedRow;
import dev.espalier.build.Value;
import dev.espalier.build.XmlComposer;
import dev.espalier.cli.options.CsvOptions;
import dev.espalier.cli.options.DocumentOptions;
import dev.espalier.cli.options.FileSet;
import dev.espalier.cli.options.SchemaArguments;
import dev.espalier.cli.options.SchemaOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.TableFile;
import dev.espalier.files.TableRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Put the rows of a CSV file under the elements of a document that their keys select, or edit it.",
        customSynopsis = {
            "espalier join --target XML --rows CSV --at XPATH --out FILE [OPTIONS]",
            "              (--element NAME [--attributes A,B] [--children C,D] | --fragment COLUMN) [--replace]",
            "espalier join --target XML [--rows CSV] --at XPATH --out FILE [OPTIONS]",
            "              (--set COLUMN | --value TEXT | --xml TEXT [--replace] | --remove)"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class JoinCommand implements Runnable {
    private static final Pattern BINDING = Pattern.compile("([^=:/]*)=(.*)");
    private static final Pattern LOST_VARIABLE = Pattern.compile("^[^'\"]*=\\s*]");
    private static final int LISTED_REJECTS = 20;

    private final Terminal terminal;

    @Option(
            names = "--target",
            paramLabel = "XML",
            required = true,
            description = "The document to add to or edit, or - for standard input.")
    private Path target;

    @Option(
            names = "--rows",
            paramLabel = "CSV",
            description = "The rows, with a header, or - for standard input. Without rows, every match is edited.")
    private @Nullable Path rowsFile;

    @Option(
            names = "--at",
            paramLabel = "XPATH",
            required = true,
            description =
                    "Each row's parent, or what it edits; $$column is that column's text. Put it in single quotes.")
    private String path;

    @Option(names = "--key", paramLabel = "COLUMN", description = "The column for each \"?\" in the path, in order.")
    private List<String> keys = new ArrayList<>();

    @ArgGroup(multiplicity = "1")
    private FragmentOptions fragment;

    @Option(
            names = {"--namespace", "--ns"},
            paramLabel = "[PREFIX=]URI",
            description = "Bind a prefix, or the namespace of elements that the path names without one.")
    private List<String> namespaces = new ArrayList<>();

    @Option(
            names = "--orphans",
            paramLabel = "POLICY",
            description = "For a row whose key no element has: fail (default) or set-aside.")
    private Unmatched orphans = Unmatched.FAIL;

    @Option(
            names = "--null-keys",
            paramLabel = "POLICY",
            description = "For a row without a key: fail (default) or set-aside.")
    private Unmatched nullKeys = Unmatched.FAIL;

    @Option(
            names = "--duplicate-parents",
            paramLabel = "POLICY",
            description = "For a row with several parents: fail (default), set-aside, first or all.")
    private DuplicateParents duplicateParents = DuplicateParents.FAIL;

    @Option(
            names = "--rejects",
            paramLabel = "CSV",
            description = "Write the rows that are set aside here, with their reasons.")
    private @Nullable Path rejectsFile;

    @Option(names = "--nulls", paramLabel = "POLICY", description = "For null values: omit (default), empty or nil.")
    private NullValues nulls = NullValues.OMIT;

    @Option(names = "--replace", description = "Put rows in place of the element at the path, not under it.")
    private boolean replace;

    @Option(names = "--prepend", description = "Put rows before what their parent holds, not after.")
    private boolean prepend;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "Put rows where this XSD, DTD or saved schema wants them.")
    private List<String> schemaFiles = new ArrayList<>();

    @Option(names = "--explain", description = "Say which predicates are indexed.")
    private boolean explain;

    @Mixin
    private DocumentOptions document;

    @Mixin
    private CsvOptions csv;

    @Mixin
    private SchemaOptions options;

    JoinCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        var unused = document.options();
        if (rowsFile == null && (fragment.needsRows() || rejectsFile != null)) {
            throw options.usage("Give --rows. Only --value, --xml and --remove work without them.");
        }
        requireDistinctFiles();
        if (LOST_VARIABLE.matcher(path).find()) {
            throw new EspalierException("The path " + path
                    + " compares with nothing. If the shell has replaced a $column, put the path in single quotes.");
        }
        if (schemaFiles.isEmpty()) {
            joinInto(source(target));
            return;
        }
        // A schema is told its root by the target, which is then read a second time.
        try (Sources targets =
                Sources.repeatable(List.of(source(target)), options.settings().temporaryFolder())) {
            joinInto(targets.list().get(0));
        }
    }

    private void joinInto(Source targetSource) {
        XmlComposer composer = XmlComposer.into(targetSource)
                .nulls(nulls)
                .output(own -> document.settings().applyTo(own))
                .readLimits(options.readLimits());
        for (String namespace : namespaces) {
            Matcher binding = BINDING.matcher(namespace);
            boolean prefixed = binding.matches();
            composer.namespace(prefixed ? binding.group(1) : "", prefixed ? binding.group(2) : namespace);
        }
        if (!schemaFiles.isEmpty()) {
            composer.schema(options.read(new SchemaArguments(schemaFiles), List.of(targetSource), terminal));
        }
        if (rowsFile == null) {
            stepOf(composer, null)
                    .accept(List.of(Map.of()), JoinOptions.DEFAULT.withDuplicateParents(DuplicateParents.ALL));
            document.write(composer, terminal);
            return;
        }
        Source source = source(rowsFile);
        try (TableFile.Pass input =
                TableFile.of(source).with(csv.options(options.readLimits())).iterator()) {
            BiConsumer<List<?>, JoinOptions> step = stepOf(composer, input);
            List<TableRow> rows = new ArrayList<>();
            input.forEachRemaining(rows::add);
            step.accept(rows, joinOptions(index -> rows.get(index).location() + ": Row " + (index + 1)));
            if (explain) {
                terminal.note(composer.explain().stripTrailing());
            }
            Composition composition = composer.compose();
            write(composition, input.columns());
            report(composition.rejectedRows(), rows.size());
        }
    }

    /** Returns what gives the composer the rows. The columns are looked up now, so that a wrong header is told first. */
    private BiConsumer<List<?>, JoinOptions> stepOf(XmlComposer composer, TableFile.@Nullable Pass table) {
        Optional<Value> value = fragment.value(table);
        if (value.isPresent()) {
            return (rows, policies) -> composer.set(path, rows, value.get(), policies);
        } else if (fragment.remove) {
            return (rows, policies) -> composer.remove(path, rows, policies);
        }
        Fragment row = fragment.fragment(table);
        return replace
                ? (rows, policies) -> composer.replace(path, rows, row, policies)
                : (rows, policies) -> composer.join(path, rows, row, policies);
    }

    private JoinOptions joinOptions(IntFunction<String> labels) {
        return new JoinOptions(
                keys, orphans, nullKeys, duplicateParents, prepend ? Placement.PREPEND : Placement.APPEND, labels);
    }

    private Source source(Path file) {
        return file.toString().equals("-") ? Source.of(terminal.in()).named("standard input") : Source.of(file);
    }

    private void requireDistinctFiles() {
        if (target.toString().equals("-") && String.valueOf(rowsFile).equals("-")) {
            throw new EspalierException("Only one of --target and --rows can be standard input.");
        }
        List<Object> used = new ArrayList<>(schemaFiles);
        Stream.ofNullable(rowsFile).forEach(used::add);
        // The target may be its own output, which edits it in place.
        new FileSet(used).spare("--out", List.of(document.out()));
        used.addAll(List.of(target, document.out()));
        new FileSet(used).spare("--rejects", Stream.ofNullable(rejectsFile).toList());
    }

    private void write(Composition composition, List<String> columns) {
        if (rejectsFile == null) {
            document.write(composition, terminal);
            return;
        }
        AtomicFile.write(rejectsFile, out -> {
            JoinRejects.write(composition.rejectedRows(), columns, out);
            // In here, so that neither file appears if the other cannot be written.
            document.write(composition, terminal);
        });
    }

    private void report(List<RejectedRow> rejected, int rows) {
        if (rows == 0) {
            terminal.note(rowsFile + " has no rows, so nothing was joined.");
        }
        if (!rejected.isEmpty()) {
            rejected.stream().limit(LISTED_REJECTS).forEach(row -> terminal.note(row.message()));
            terminal.note(rejected.size() + " of " + rows + " rows were set aside"
                    + (rejectsFile != null ? " in " + rejectsFile + "." : ". Use --rejects to get them as a file."));
        }
    }
}
