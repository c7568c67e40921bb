package dev.espalier.parse;

import static java.util.Objects.requireNonNull;

import dev.espalier.Framing;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.ScratchSpace;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.ValidationException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.graph.ExcludedContent;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.parse.internal.groups.GroupProgram;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.RunSettings;
import dev.espalier.parse.internal.run.Tables;
import dev.espalier.parse.internal.run.ValidatingProgram;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Progress;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The options of a {@link Flattener}. Not thread-safe. */
public final class FlattenerBuilder {
    /** The schema whose groups are filled, if that is what the compiler does. */
    @Nullable
    HierarchicalSchema schema;

    /** The schema that documents are validated against. */
    private @Nullable HierarchicalSchema grammar;

    private Function<ReadLimits, Program> compiler;
    private OnProblem badValues = OnProblem.FAIL;
    private OnProblem unknownContent = OnProblem.FAIL;
    private OnProblem badSources = OnProblem.FAIL;
    private ReadLimits limits = ReadLimits.DEFAULT;
    private Framing framing = Framing.NONE;
    private boolean validating;
    private boolean keepsComments;
    private int maxFaults = ValidationException.DEFAULT_MAX_FAULTS;
    private int batchRows = 1_024;
    private long batchBytes = 8 << 20;
    private int threads = 1;
    private @Nullable Executor executor;
    private int chunkBytes = 1 << 20;
    private Path temporaryFolder = ScratchSpace.defaultFolder();
    private Consumer<Progress> progress = unheard -> {};

    FlattenerBuilder(@Nullable HierarchicalSchema grammar, Function<ReadLimits, Program> compiler) {
        this.grammar = grammar;
        this.compiler = compiler;
    }

    FlattenerBuilder(HierarchicalSchema schema) {
        this(schema, groupsOf(schema));
        this.schema = schema;
    }

    FlattenerBuilder(FlattenerBuilder other) {
        schema = other.schema;
        grammar = other.grammar;
        compiler = other.compiler;
        maxFaults = other.maxFaults;
        badValues = other.badValues;
        unknownContent = other.unknownContent;
        badSources = other.badSources;
        limits = other.limits;
        framing = other.framing;
        validating = other.validating;
        keepsComments = other.keepsComments;
        batchRows = other.batchRows;
        batchBytes = other.batchBytes;
        threads = other.threads;
        executor = other.executor;
        chunkBytes = other.chunkBytes;
        temporaryFolder = other.temporaryFolder;
        progress = other.progress;
    }

    private static Function<ReadLimits, Program> groupsOf(HierarchicalSchema schema) {
        return limits -> new GroupProgram(Internals.plan(schema), limits);
    }

    /** Has the flattener fill the groups of this schema, such as the next version of the one that it started with. */
    public FlattenerBuilder schema(HierarchicalSchema schema) {
        this.compiler = groupsOf(requireNonNull(schema, "schema"));
        this.grammar = schema;
        this.schema = schema;
        return this;
    }

    /** Says what to do with a value that does not fit its type. If the run goes on, the cell is null. */
    public FlattenerBuilder badValues(OnProblem policy) {
        this.badValues = requireNonNull(policy, "policy");
        return this;
    }

    /** Says what to do with an element, attribute or text that the schema has no place for. */
    public FlattenerBuilder unknownContent(OnProblem policy) {
        this.unknownContent = requireNonNull(policy, "policy");
        return this;
    }

    /**
     * Says what to do with a source that fails for any reason. If the run goes on, the source gives no rows: a sink is
     * told to abort it, and gets its reject afterwards, outside any source.
     */
    public FlattenerBuilder badSources(OnProblem policy) {
        this.badSources = requireNonNull(policy, "policy");
        return this;
    }

    /**
     * Also checks documents against the schema's XSD, in the same pass. An invalid document is a bad source: it fails
     * with a {@link ValidationException} that holds all its faults, or gives a reject for each.
     */
    public FlattenerBuilder validating() {
        this.validating = true;
        return this;
    }

    /**
     * Keeps comments and processing instructions in {@code _shape}, so that they are built back. One thread then reads
     * each file. It has no effect on bulk files and envelopes, or if the schema leaves out paths.
     */
    public FlattenerBuilder keepingComments() {
        this.keepsComments = true;
        return this;
    }

    /** Sets the number of faults at which the validation of a source stops; 10,000 by default. */
    public FlattenerBuilder maxFaults(int faults) {
        this.maxFaults = (int) positive(faults, "maxFaults");
        return this;
    }

    /** Says how the documents lie in the sources: in envelopes, several to a file, or in another namespace or encoding. */
    public FlattenerBuilder framing(Framing framing) {
        this.framing = requireNonNull(framing, "framing");
        return this;
    }

    /** Sets the limits on one document; {@link ReadLimits#DEFAULT} by default. */
    public FlattenerBuilder limits(ReadLimits limits) {
        this.limits = requireNonNull(limits, "limits");
        return this;
    }

    /** Sets the number of rows at which a batch is delivered, 1,024 by default. Wide or long rows make shorter batches, and a recursive group may make longer ones. */
    public FlattenerBuilder batchRows(int rows) {
        this.batchRows = (int) positive(rows, "batchRows");
        return this;
    }

    /** Sets the memory that the unfinished batches of one source share; 8 MiB by default. */
    public FlattenerBuilder batchBytes(long bytes) {
        this.batchBytes = Math.min(positive(bytes, "batchBytes"), Integer.MAX_VALUE);
        return this;
    }

    /**
     * Reads sources side by side, and a large one in pieces, on threads that each run starts and ends. The rows, keys
     * and errors are the same for any number. The default, 1, uses only the calling thread.
     */
    public FlattenerBuilder threads(int threads) {
        this.threads = (int) positive(threads, "threads");
        this.executor = null;
        return this;
    }

    /** As {@link #threads}, on your executor, which is never shut down. Keeps enough work under way for so many threads. */
    public FlattenerBuilder executor(Executor executor, int threads) {
        threads(threads);
        this.executor = requireNonNull(executor, "executor");
        return this;
    }

    /** Sets the size of the pieces in which several threads read one large source; 1 MiB by default. */
    public FlattenerBuilder chunkBytes(int bytes) {
        this.chunkBytes = (int) positive(bytes, "chunkBytes");
        return this;
    }

    /** Chooses where rows wait that outgrow {@link #batchBytes}, instead of {@code java.io.tmpdir}. */
    public FlattenerBuilder temporaryFolder(Path folder) {
        this.temporaryFolder = requireNonNull(folder, "folder");
        return this;
    }

    /** Tells a listener how far a run is, on the calling thread, whenever batches are delivered or a source ends. */
    public FlattenerBuilder progress(Consumer<Progress> listener) {
        this.progress = requireNonNull(listener, "listener");
        return this;
    }

    /** Takes the settings for reading and flattening, and leaves the other options as they are. */
    public FlattenerBuilder settings(Settings settings) {
        badValues = settings.choice(Setting.BAD_VALUES, badValues);
        unknownContent = settings.choice(Setting.UNKNOWN_CONTENT, unknownContent);
        badSources = settings.choice(Setting.BAD_FILES, badSources);
        validating = settings.flag(Setting.VALIDATE, validating);
        keepsComments = settings.flag(Setting.KEEP_COMMENTS, keepsComments);
        maxFaults = settings.number(Setting.MAX_FAULTS, maxFaults);
        threads = settings.number(Setting.THREADS, threads);
        limits = settings.applyTo(limits);
        framing = framing.with(settings);
        settings.text(Setting.TEMP).map(Path::of).ifPresent(this::temporaryFolder);
        return this;
    }

    private static long positive(long value, String option) {
        if (value < 1) {
            throw new IllegalArgumentException(option + " must be at least 1, but is " + value);
        }
        return value;
    }

    /**
     * Compiles the flattener.
     *
     * @throws SchemaException if validation is asked for and the schema has no XSD
     */
    public Flattener build() {
        Program program = compiler.apply(limits);
        if (validating) {
            DocumentValidator.Factory validators = Optional.ofNullable(grammar)
                    .flatMap(given -> Internals.plan(given).origin().validator())
                    .orElseThrow(() -> new SchemaException("Validation needs a schema that was made from an XSD."));
            program = new ValidatingProgram(
                    program,
                    validators,
                    maxFaults,
                    ExcludedContent.of(Internals.plan(requireNonNull(grammar)).graph()));
        }
        RunSettings settings = new RunSettings(
                badValues,
                unknownContent,
                badSources,
                limits,
                framing,
                // A comment may hold what the schema leaves out.
                keepsComments && schema != null && !schema.isPruned() && schema.sourceKind() != SourceKind.JSON_SAMPLES,
                batchRows,
                batchBytes,
                threads,
                executor,
                chunkBytes,
                temporaryFolder,
                progress);
        return new Flattener(program, Tables.of(program), settings, 0, new FlattenerBuilder(this));
    }
}
