package dev.espalier.parse;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.Group;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.internal.access.Internals;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.Run;
import dev.espalier.parse.internal.run.RunSettings;
import dev.espalier.parse.internal.run.Tables;
import dev.espalier.parse.internal.views.ViewProgram;
import dev.espalier.parse.internal.views.ViewSpec;
import dev.espalier.parse.internal.wide.WideProgram;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams documents into typed row groups with generated keys. Immutable and thread-safe: make one and keep it.
 *
 * <pre>{@code
 * Flattener flattener = Flattener.of(schema);
 * RowGroup lines = flattener.flatten(path).at("/orders/order/line");          // all in memory
 * try (BatchReader batches = flattener.open(path)) { batches.forEach(...); }  // pull
 * Report report = flattener.flatten(path, batch -> ...);                      // push
 * }</pre>
 *
 * <p>Nothing is lost silently. Unless the {@link FlattenerBuilder} says otherwise, content that the schema does not
 * know or a value that does not fit throws a {@link DataException}, a document that is not well-formed a {@link
 * SyntaxException}, and input past a limit a {@link LimitException}. Interrupting the calling thread ends a run with an
 * {@link EspalierException}. Pulling and pushing need memory for a few batches, whatever the size of the input.
 */
public final class Flattener {
    private final Program program;
    private final Tables tables;
    private final RunSettings settings;
    private final int firstOrdinal;

    /** Makes this flattener anew, with its options as they were when it was built. */
    private final FlattenerBuilder options;

    Flattener(Program program, Tables tables, RunSettings settings, int firstOrdinal, FlattenerBuilder options) {
        this.options = options;
        this.program = program;
        this.tables = tables;
        this.settings = settings;
        this.firstOrdinal = firstOrdinal;
    }

    /** Returns a flattener with the default options. */
    public static Flattener of(HierarchicalSchema schema) {
        return builder(schema).build();
    }

    /** Starts a flattener with other options. */
    public static FlattenerBuilder builder(HierarchicalSchema schema) {
        return new FlattenerBuilder(schema);
    }

    /**
     * Starts a flattener that fills one group, in which each row repeats the values of its ancestors. Sibling lists add
     * rows and are never multiplied, and an element without child rows keeps its row. To choose the columns, select or
     * exclude paths in the schema.
     *
     * @throws LimitException if the schema, with a column for each path, is over its limits
     */
    public static FlattenerBuilder denormalizing(HierarchicalSchema schema) {
        HierarchicalSchema perPath = schema.layout() == Layout.PER_PATH
                ? schema
                : schema.toBuilder().layout(Layout.PER_PATH).build();
        return new FlattenerBuilder(schema, limits -> new WideProgram(Internals.plan(perPath), limits));
    }

    /** Returns a flattener that fills one group for each view, all in one pass over XML or JSON. */
    public static Flattener of(View... views) {
        return builder(views).build();
    }

    /**
     * Returns a flattener for views whose columns have the types and defaults of a schema.
     *
     * @throws SchemaException if the schema has nothing at a path; the message suggests the nearest name
     */
    public static Flattener of(HierarchicalSchema schema, View view, View... more) {
        return builder(schema, view, more).build();
    }

    /** Starts a flattener for views with other options. What the views do not select is never unknown content. */
    public static FlattenerBuilder builder(View... views) {
        return builder(null, View.specs(views));
    }

    /** Starts a flattener for views of a schema's documents with other options. */
    public static FlattenerBuilder builder(HierarchicalSchema schema, View view, View... more) {
        View[] views = Stream.concat(Stream.of(view), Stream.of(more)).toArray(View[]::new);
        return builder(requireNonNull(schema, "schema"), View.specs(views));
    }

    static FlattenerBuilder builder(@Nullable HierarchicalSchema schema, List<ViewSpec> views) {
        return new FlattenerBuilder(schema, limits -> new ViewProgram(schema, views, limits));
    }

    /** Returns the schema whose groups it fills. One of views or of a single wide table has none. */
    public Optional<HierarchicalSchema> schema() {
        return Optional.ofNullable(options.schema);
    }

    /** Starts a flattener like this one, to be given other options or {@linkplain FlattenerBuilder#schema another schema}. */
    public FlattenerBuilder toBuilder() {
        return new FlattenerBuilder(options);
    }

    /** Returns how it takes the documents to lie in sources that have no framing of their own. */
    public Framing framing() {
        return settings.framing();
    }

    /** Returns the limits on one document. */
    public ReadLimits limits() {
        return settings.limits();
    }

    /** Returns the folder for temporary files, for whatever works with this flattener's rows. */
    public Path temporaryFolder() {
        return settings.temporaryFolder();
    }

    /** Returns the groups that can get rows, {@link Reject#GROUP} last if anything is to be rejected. */
    public List<Group> groups() {
        return settings.rejects() ? tables.groups() : program.groups();
    }

    /**
     * Returns this flattener with its sources numbered from another ordinal than 0, so that the keys of separate runs
     * do not collide. This costs nothing.
     */
    public Flattener startingAt(int sourceOrdinal) {
        if (sourceOrdinal < 0) {
            throw new IllegalArgumentException("A source ordinal cannot be negative");
        }
        return new Flattener(program, tables, settings, sourceOrdinal, options);
    }

    /** Returns all the rows of a file, in memory. */
    public FlattenedRows flatten(Path file) {
        return flatten(Source.of(file));
    }

    /** Returns all the rows of a file, stream, byte array or string, in memory. */
    public FlattenedRows flatten(Source source) {
        return flatten(List.of(source));
    }

    /** Returns all the rows of some sources, in memory. */
    public FlattenedRows flatten(List<Source> sources) {
        CollectingSink sink = new CollectingSink();
        Report report = flatten(sources, sink);
        return new FlattenedRows(groups(), sink.batches(), report);
    }

    /** Pushes the rows of a file to a sink. */
    public Report flatten(Path file, RowSink sink) {
        return flatten(Source.of(file), sink);
    }

    /** Pushes the rows of a source to a sink. */
    public Report flatten(Source source, RowSink sink) {
        return flatten(List.of(source), sink);
    }

    /** Pushes the rows of some sources to a sink, source by source in the order given. */
    public Report flatten(List<Source> sources, RowSink sink) {
        try (Run run = start(sources, sink, null)) {
            while (run.step()) {
                // Each step delivers to the sink.
            }
            return run.report();
        }
    }

    /** Opens a file for pulling its batches. */
    public BatchReader open(Path file) {
        return open(Source.of(file));
    }

    /** Opens a source for pulling its batches. */
    public BatchReader open(Source source) {
        return open(List.of(source));
    }

    /**
     * Opens some sources for pulling their batches. Pulled rows cannot be taken back, so if bad sources are to be
     * skipped, each source is checked before it is read for its rows.
     *
     * @throws IllegalArgumentException if that needs to read a caller's stream twice
     */
    public BatchReader open(List<Source> sources) {
        return open(sources, batch -> {});
    }

    /**
     * Opens some sources as {@link #open(List)} does, for a target that cannot hold every value.
     *
     * @param check sees each batch before it is pulled, perhaps more than once, and may throw a {@link
     *     dev.espalier.rows.RefusedRowsException} as a sink does
     */
    public BatchReader open(List<Source> sources, Consumer<RowBatch> check) {
        return new BatchReader(ready -> pull(sources, check.andThen(ready::accept)::accept, check));
    }

    Run pull(List<Source> sources, RowSink sink, Consumer<RowBatch> check) {
        if (settings.badSources() != OnProblem.FAIL && !sources.stream().allMatch(Source::isRepeatable)) {
            throw new IllegalArgumentException(
                    "Skipping bad sources while pulling reads each twice, which a stream cannot be."
                            + " Pass a file or bytes, or push to a RowSink.");
        }
        return start(sources, sink, check);
    }

    private Run start(List<Source> sources, RowSink sink, @Nullable Consumer<RowBatch> trialCheck) {
        if (sources.size() - 1 > Integer.MAX_VALUE - firstOrdinal) {
            throw new IllegalArgumentException("Source ordinals end at " + Integer.MAX_VALUE);
        }
        return new Run(program, tables, settings, sources, firstOrdinal, sink, trialCheck);
    }
}
