package dev.espalier.parse;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.parse.internal.records.RowMapper;
import dev.espalier.parse.internal.records.ViewBinding;
import dev.espalier.parse.internal.run.ObjectSink;
import dev.espalier.parse.internal.run.Run;
import dev.espalier.parse.internal.views.ViewSpec;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Reads documents as your own records or beans. Immutable and thread-safe: make one and keep it.
 *
 * <pre>
 * &#64;At("/Invoice/InvoiceLine")
 * record Line(&#64;At("Item/Name") String item, &#64;At("LineExtensionAmount") BigDecimal amount) {}
 *
 * List&lt;Line&gt; lines = RecordReader.of(Line.class).list(path);
 * </pre>
 *
 * <p>A member is found by its {@link At} path or else by its name, in a view's columns or a schema's groups. It can be
 * a value, a record or bean for an element, or a {@code List} or {@code Optional} of either. The binding is checked
 * when the reader is made: a member that matches nothing throws a {@link SchemaException}. What a document lacks is
 * null or an empty list, and for a primitive a {@link DataException}. Content that no member asks for is skipped.
 */
public final class RecordReader<T> {
    private final Class<T> type;
    private final @Nullable HierarchicalSchema schema;
    private final ViewSpec view;
    private final UnaryOperator<FlattenerBuilder> options;
    private final @Nullable Consumer<? super Reject> onReject;
    private final Flattener flattener;

    private RecordReader(
            Class<T> type,
            @Nullable HierarchicalSchema schema,
            ViewSpec view,
            UnaryOperator<FlattenerBuilder> options,
            @Nullable Consumer<? super Reject> onReject) {
        this.type = type;
        this.schema = schema;
        this.view = view;
        this.options = options;
        this.onReject = onReject;
        this.flattener = options.apply(Flattener.builder(schema, List.of(view))).build();
    }

    private static <T> RecordReader<T> bind(Class<T> type, @Nullable HierarchicalSchema schema, View view) {
        return new RecordReader<>(
                type, schema, ViewBinding.of(type, schema, view.spec()), UnaryOperator.identity(), null);
    }

    /** Returns a reader that needs no schema, because the class and all its members have an {@link At} path. */
    public static <T> RecordReader<T> of(Class<T> type) {
        At at = type.getAnnotation(At.class);
        if (at == null) {
            throw new SchemaException(type.getSimpleName()
                    + " does not say which elements it stands for. Give it a path with @At, or pass a view.");
        }
        return bind(type, null, View.rows(at.value()));
    }

    /** Returns a reader of a view's rows, whose columns the members match by name. */
    public static <T> RecordReader<T> of(Class<T> type, View view) {
        return bind(type, null, view);
    }

    /** Returns a reader of the elements at the class's {@link At} path, or of whole documents if it has none. */
    public static <T> RecordReader<T> of(Class<T> type, HierarchicalSchema schema) {
        At at = type.getAnnotation(At.class);
        return of(type, schema, at == null ? "/*" : at.value());
    }

    /** Returns a reader of the elements at a path, such as that of a {@link Group}. */
    public static <T> RecordReader<T> of(Class<T> type, HierarchicalSchema schema, String path) {
        return of(type, schema, View.rows(path));
    }

    /** Returns a reader of a view's rows, whose paths a schema checks. */
    public static <T> RecordReader<T> of(Class<T> type, HierarchicalSchema schema, View view) {
        return bind(type, requireNonNull(schema, "schema"), view);
    }

    /** Returns rows that are already flattened as objects, matching members with columns by name or path. */
    public static <T> List<T> map(Class<T> type, RowGroup rows) {
        return map(type, rows, RowGroups.of(List.of(rows.group()), List.of()));
    }

    /** Returns rows that are already flattened as objects, whose lists hold their children from the other groups. */
    public static <T> List<T> map(Class<T> type, RowGroup rows, RowGroups all) {
        return new RowMapper(all).map(type, rows);
    }

    /**
     * Returns a reader with more options, as in {@code with(options -> options.threads(4))}. Earlier ones stay unless
     * these set them again. An object that cannot be made of its values counts as a bad value.
     */
    public RecordReader<T> with(UnaryOperator<FlattenerBuilder> more) {
        return new RecordReader<>(type, schema, view, builder -> more.apply(options.apply(builder)), onReject);
    }

    /** Returns a reader that tells a listener, on the calling thread, what its options have it set aside. */
    public RecordReader<T> onReject(Consumer<? super Reject> listener) {
        return new RecordReader<>(type, schema, view, options, requireNonNull(listener, "listener"));
    }

    /** Returns all the objects of a file, with the rejects and the report. */
    public Records<T> read(Path file) {
        return read(Source.of(file));
    }

    /** Returns all the objects of a source, with the rejects and the report. */
    public Records<T> read(Source source) {
        return read(List.of(source));
    }

    /** Returns all the objects of some sources, in order, with the rejects and the report. */
    public Records<T> read(List<Source> sources) {
        Collected all = new Collected();
        Report report = flattener.flatten(sources, all);
        if (onReject != null) {
            all.rejects.forEach(onReject);
        }
        return new Records<>(all.objects, all.rejects, report);
    }

    /** Hands the objects of some sources to an action as they are read, as {@link #stream(List)} does, and reports. */
    public Report forEach(List<Source> sources, Consumer<? super T> action) {
        Cursor cursor = new Cursor(sources);
        cursor.forEachRemaining(action);
        return cursor.run.report();
    }

    /** Returns all the objects of a file. */
    public List<T> list(Path file) {
        return list(Source.of(file));
    }

    /** Returns all the objects of a source. */
    public List<T> list(Source source) {
        return list(List.of(source));
    }

    /** Returns all the objects of some sources, in order. */
    public List<T> list(List<Source> sources) {
        requirePlaceForRejects();
        return read(sources).list();
    }

    /** Streams the objects of a file; see {@link #stream(List)}. */
    public Stream<T> stream(Path file) {
        return stream(Source.of(file));
    }

    /** Streams the objects of a source; see {@link #stream(List)}. */
    public Stream<T> stream(Source source) {
        return stream(List.of(source));
    }

    /**
     * Streams the objects of some sources in order, reading as they are asked for, in memory for a batch of them. Close
     * the stream to free its files and threads; reaching the end or an error does that too.
     */
    public Stream<T> stream(List<Source> sources) {
        Cursor cursor = new Cursor(sources);
        return StreamSupport.stream(cursor, false).onClose(cursor::close);
    }

    private void requirePlaceForRejects() {
        if (onReject == null && flattener.groups().contains(Reject.GROUP)) {
            throw new IllegalStateException("This reader sets rejects aside, and they would be lost. Give it a listener"
                    + " with onReject, or call read, which returns them.");
        }
    }

    /** Keeps what the sources give, except those that fail. */
    private final class Collected implements ObjectSink {
        private final List<T> objects = new ArrayList<>();
        private final List<Reject> rejects = new ArrayList<>();
        private int soundObjects;
        private int soundRejects;

        @Override
        public void begin(Source source, int ordinal) {
            soundObjects = objects.size();
            soundRejects = rejects.size();
        }

        @Override
        public void acceptObjects(List<Object> more) {
            more.forEach(object -> objects.add(type.cast(object)));
        }

        @Override
        public void accept(RowBatch batch) {
            batch.forEach(row -> rejects.add(Reject.of(row)));
        }

        @Override
        public void abort(Source source) {
            objects.subList(soundObjects, objects.size()).clear();
            rejects.subList(soundRejects, rejects.size()).clear();
        }

        @Override
        public boolean keepsBatches() {
            return false;
        }
    }

    private final class Cursor extends Spliterators.AbstractSpliterator<T> implements ObjectSink {
        private final Queue<Object> ready = new ArrayDeque<>();
        private final Run run;
        private boolean exhausted;
        private boolean closed;

        Cursor(List<Source> sources) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            requirePlaceForRejects();
            this.run = flattener.pull(sources, this, batch -> {});
        }

        @Override
        public void acceptObjects(List<Object> objects) {
            ready.addAll(objects);
        }

        @Override
        public void accept(RowBatch rejects) {
            rejects.forEach(row -> requireNonNull(onReject).accept(Reject.of(row)));
        }

        @Override
        public boolean tryAdvance(Consumer<? super T> action) {
            if (closed && !exhausted) {
                throw new IllegalStateException("This stream was closed, or failed, before its end");
            }
            boolean advanced = false;
            try {
                while (!exhausted && ready.isEmpty()) {
                    exhausted = !run.step();
                }
                if (!exhausted) {
                    action.accept(type.cast(ready.remove()));
                    advanced = true;
                }
                return advanced;
            } finally {
                if (!advanced) {
                    close();
                }
            }
        }

        void close() {
            closed = true;
            run.close();
        }
    }
}
