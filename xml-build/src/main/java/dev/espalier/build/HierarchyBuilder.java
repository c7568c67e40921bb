package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.ScratchSpace;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.ValidationException;
import dev.espalier.build.internal.hierarchy.keyed.KeyedRows;
import dev.espalier.build.internal.hierarchy.mapped.MappedRows;
import dev.espalier.build.internal.hierarchy.records.RecordLayout;
import dev.espalier.build.internal.hierarchy.records.RecordRoots;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroups;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds documents from the rows of a schema: the inverse of flattening. Immutable and thread-safe; keep one for a
 * schema.
 *
 * <pre>{@code
 * HierarchyBuilder.of(schema).from(rows).writeTo(Path.of("orders.xml"));
 * }</pre>
 *
 * <p>Rows may come in any order, and memory stays bounded. No row is ever left out: one without a parent, a duplicate
 * key, a missing required value or a wrong number of occurrences is a {@link DataException} that names row and path.
 */
public final class HierarchyBuilder {
    private final KeyedRows keyed;
    private final BuildSettings settings;

    /** By class and path. */
    private final Map<List<?>, RecordLayout> layouts = new ConcurrentHashMap<>();

    private HierarchyBuilder(HierarchicalSchema schema, BuildSettings settings) {
        this.keyed = new KeyedRows(Internals.plan(schema));
        this.settings = settings;
    }

    /** Returns a builder of documents with the default options. */
    public static HierarchyBuilder of(HierarchicalSchema schema) {
        return builder(schema).build();
    }

    /** Starts to choose options. */
    public static Builder builder(HierarchicalSchema schema) {
        return new Builder(requireNonNull(schema, "schema"));
    }

    /** Returns the documents of rows that are in memory and linked by their generated keys. */
    public Documents from(RowGroups rows) {
        return from(KeyedRows.sourceOf(rows));
    }

    /**
     * Returns the documents of rows that are linked by their generated keys. Nothing is read until they are written.
     * Rows in the order of their keys are then read once if they are in memory or go to a file, and otherwise twice.
     */
    public Documents from(RowSource rows) {
        requireNonNull(rows, "rows");
        boolean xml = settings.format() == DocumentFormat.XML;
        return new Documents(
                keyed.buildPlan(),
                () -> rootsOf(keyed.open(rows, xml, settings.limits(), settings.newSpill())),
                rows.opensSideBySide()
                        ? () -> rootsOf(keyed.openHopefully(rows, xml, settings.limits(), settings.memoryBudget()))
                        : null,
                settings);
    }

    /**
     * Returns the documents that a mapping makes of your own tables. Each write goes through a table once for each
     * section that names it, and closes the iterator if it can be closed. Memory stays bounded if the iterable's does.
     *
     * @param tables by the names that the mapping uses; each gives maps, records, beans, {@link Row}s or {@link RowBatch}es
     * @throws SchemaException if the mapping does not fit the schema, or does not name exactly these tables
     */
    public Documents from(Mapping mapping, Map<String, ? extends Iterable<?>> tables) {
        MappedRows mapped = new MappedRows(
                keyed.buildPlan().plan(), mapping.specs(), tables, settings.format() == DocumentFormat.XML);
        return new Documents(
                mapped.buildPlan(),
                () -> rootsOf(mapped.open(
                        settings.limits(),
                        settings.newSpill(),
                        settings.validators() == null ? 0 : settings.maxFaults())),
                null,
                settings.withOutput(mapping.withHead(settings.output())));
    }

    /**
     * Returns the documents of records or beans of one class, bound as they are for reading: by {@link At} paths, or by
     * name. They stand for the elements at the class's path, or for whole documents if it has none. Neighbours that
     * agree on the values of an ancestor share that ancestor. Each write goes through the objects once, and holds
     * only the one that it is writing.
     *
     * @throws SchemaException if a member matches nothing, or has a path that does not say where its value goes
     */
    public Documents fromRecords(Iterable<?> records) {
        return ofRecords(null, records);
    }

    /** Returns the documents of records or beans that stand for the elements at a path; see {@link #fromRecords(Iterable)}. */
    public Documents fromRecords(String path, Iterable<?> records) {
        return ofRecords(requireNonNull(path, "path"), records);
    }

    private Documents ofRecords(@Nullable String path, Iterable<?> records) {
        BuildPlan plan = keyed.buildPlan();
        Function<Class<?>, RecordLayout> layoutOf =
                type -> layouts.computeIfAbsent(Arrays.asList(type, path), key -> new RecordLayout(plan, type, path));
        // Any other iterable may be good for just one pass, so its class is checked when that is made.
        if (records instanceof Collection<?> all
                && !all.isEmpty()
                && all.iterator().next() != null) {
            RecordLayout unused = layoutOf.apply(all.iterator().next().getClass());
        }
        return new Documents(
                plan,
                () -> new RecordRoots(
                        plan, records.iterator(), layoutOf, settings.limits(), settings.checksOccurrences()),
                null,
                settings);
    }

    private DocumentRoots rootsOf(LinkedRows rows) {
        return DocumentRoots.of(rows, settings.limits(), settings.checksOccurrences());
    }

    /** The options of a {@link HierarchyBuilder}. Not thread-safe. */
    public static final class Builder {
        private static final long SMALLEST_BUDGET = 1 << 16;

        private final HierarchicalSchema schema;
        private DocumentFormat format;
        private OutputOptions output = OutputOptions.DEFAULT;
        private @Nullable XmlName wrapper;
        private boolean validate;
        private int maxFaults = ValidationException.DEFAULT_MAX_FAULTS;
        private boolean checksOccurrences = true;
        private ReadLimits limits = ReadLimits.DEFAULT;
        private long memoryBudget = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 4);
        private Path temporaryFolder = ScratchSpace.defaultFolder();

        private int threads = 1;
        private @Nullable Executor executor;

        private Builder(HierarchicalSchema schema) {
            this.schema = schema;
            this.format = Internals.plan(schema).graph().json() ? DocumentFormat.JSON : DocumentFormat.XML;
        }

        /** Chooses XML or JSON. The default is what the schema describes. */
        public Builder format(DocumentFormat format) {
            this.format = requireNonNull(format, "format");
            return this;
        }

        /** Chooses the encoding, declaration and indentation. JSON is always UTF-8. */
        public Builder output(OutputOptions options) {
            this.output = requireNonNull(options, "options");
            return this;
        }

        /**
         * Puts the documents of all root rows into one element, named as {@code name} or <code>{namespace}name</code>.
         *
         * @throws SchemaException if XML does not allow the name
         */
        public Builder wrapper(String name) {
            int brace = name.startsWith("{") ? name.lastIndexOf('}') : -1;
            this.wrapper = XmlName.of(brace < 0 ? "" : name.substring(1, brace), "", name.substring(brace + 1));
            return this;
        }

        /**
         * Chooses whether each document is checked against the schema's XSD as it is written. Off by default. An invalid
         * one fails with a {@link ValidationException} that holds all its faults, each with its row and column.
         */
        public Builder validate(boolean validate) {
            this.validate = validate;
            return this;
        }

        /** Sets the number of faults at which validation stops, in one document or in all the rejected; 10,000 by default. */
        public Builder maxFaults(int faults) {
            if (faults < 1) {
                throw new IllegalArgumentException("maxFaults must be at least 1, not " + faults);
            }
            this.maxFaults = faults;
            return this;
        }

        /** Chooses whether a missing required value or a wrong number of occurrences fails, as it does by default. */
        public Builder checkOccurrences(boolean check) {
            this.checksOccurrences = check;
            return this;
        }

        /** Bounds how deep documents nest, and what cells of XML text may hold. */
        public Builder readLimits(ReadLimits limits) {
            this.limits = requireNonNull(limits, "limits");
            return this;
        }

        /**
         * Sets about how many bytes may hold rows that are out of order, before they go to temporary files. The default
         * is a quarter of the heap, and at most 256 MiB.
         */
        public Builder memoryBudget(long bytes) {
            if (bytes < SMALLEST_BUDGET) {
                throw new IllegalArgumentException(
                        "The memory budget must be at least " + SMALLEST_BUDGET + " bytes, not " + bytes);
            }
            this.memoryBudget = bytes;
            return this;
        }

        /** Chooses where temporary files go, instead of {@code java.io.tmpdir}. They are deleted when a build ends. */
        public Builder temporaryFolder(Path folder) {
            this.temporaryFolder = requireNonNull(folder, "folder");
            return this;
        }

        /**
         * Writes large XML in pieces, on the calling thread and others that each write starts and ends. The bytes and
         * errors are the same for any number; the default is 1. Only the calling thread reads the rows and writes to the
         * destination. JSON, validation, StAX writers, mappings and rows that are out of key order take one thread.
         */
        public Builder threads(int threads) {
            if (threads < 1) {
                throw new IllegalArgumentException("threads must be at least 1, not " + threads);
            }
            this.threads = threads;
            this.executor = null;
            return this;
        }

        /** As {@link #threads}, on your executor, which is never shut down. Keeps enough work under way for so many threads. */
        public Builder executor(Executor executor, int threads) {
            threads(threads);
            this.executor = requireNonNull(executor, "executor");
            return this;
        }

        /** Takes the settings for reading, building and output, and leaves the other options as they are. */
        public Builder settings(Settings settings) {
            settings.text(Setting.WRAPPER).ifPresent(this::wrapper);
            settings.text(Setting.TEMP).map(Path::of).ifPresent(this::temporaryFolder);
            validate = settings.flag(Setting.VALIDATE, validate);
            maxFaults = settings.number(Setting.MAX_FAULTS, maxFaults);
            checksOccurrences = settings.flag(Setting.OCCURRENCE_CHECKS, checksOccurrences);
            threads = settings.number(Setting.THREADS, threads);
            limits = settings.applyTo(limits);
            output = settings.applyTo(output);
            return this;
        }

        /**
         * Returns the builder of documents.
         *
         * @throws SchemaException if validation is asked for and the format is JSON or the schema was not made from an XSD
         */
        public HierarchyBuilder build() {
            if (validate && format == DocumentFormat.JSON) {
                throw new SchemaException("Only XML can be validated against an XSD. Choose XML, or no validation.");
            }
            DocumentValidator.Factory validators = !validate
                    ? null
                    : Internals.plan(schema)
                            .origin()
                            .validator()
                            .orElseThrow(() -> new SchemaException(
                                    "Documents can be validated only if their schema was made from an XSD."));
            return new HierarchyBuilder(
                    schema,
                    new BuildSettings(
                            format,
                            output,
                            wrapper,
                            validators,
                            maxFaults,
                            checksOccurrences,
                            limits,
                            MarkupInserter.sharing(limits),
                            memoryBudget,
                            temporaryFolder,
                            threads,
                            executor));
        }
    }
}
