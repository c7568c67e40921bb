package dev.espalier.ledger;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.ScratchSpace;
import dev.espalier.Source;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Writable;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSink;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.RowShapes;
import dev.espalier.schema.SourceKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Takes stored rows from one schema to the next, one source at a time. Each is built with the old schema and flattened
 * with the new, which fails rather than lose anything. Memory holds only the keys of that source.
 */
final class RowMigration {
    private static final int BATCH_ROWS = 1_024;
    private static final int BATCH_BYTES = 1 << 18;

    private final HierarchicalSchema before;
    private final HierarchicalSchema after;
    private final Flattener tonight;
    private final HierarchyBuilder builder;
    private final Flattener strict;

    RowMigration(HierarchicalSchema before, HierarchicalSchema after, Flattener tonight) {
        this.before = before;
        this.after = after;
        this.tonight = tonight;
        this.builder = HierarchyBuilder.builder(before)
                .checkOccurrences(false)
                .readLimits(tonight.limits())
                .temporaryFolder(tonight.temporaryFolder())
                .build();
        this.strict = Flattener.builder(after)
                .limits(tonight.limits())
                .temporaryFolder(tonight.temporaryFolder())
                .build();
    }

    void run(RowSource stored, RowSink sink) {
        ScratchSpace scratch = ScratchSpace.in(tonight.temporaryFolder());
        try (scratch;
                SourceSlices slices = new SourceSlices(before.groups(), stored)) {
            FileChannel file = scratch.newChannel();
            for (OptionalInt next = slices.nextOrdinal(); next.isPresent(); next = slices.nextOrdinal()) {
                new SourceMigration(file.truncate(0)).run(slices, next.getAsInt(), sink);
            }
        } catch (IOException e) {
            throw scratch.failure(e);
        } catch (UncheckedIOException e) {
            throw scratch.failure(requireNonNull(e.getCause()));
        }
    }

    private final class SourceMigration {
        private final FileChannel file;
        private final RowTree stored = new RowTree();
        private final List<Source> documents = new ArrayList<>();
        private final Map<String, String> aliases = new LinkedHashMap<>();
        private final RootAttributes envelopes = new RootAttributes(before, after);
        private String name = "";

        SourceMigration(FileChannel file) {
            this.file = file;
        }

        void run(SourceSlices slices, int ordinal, RowSink sink) {
            KeptKeys keys;
            try {
                build(builder.from(slices.of(ordinal, this::note)));
                Framing framing = framing();
                documents.replaceAll(document -> document.framed(framing));
                keys = new KeptKeys(stored, trial(), after);
            } catch (StoreException e) {
                throw e;
            } catch (EspalierException e) {
                throw cannotMigrate(e);
            }
            Source whole = documents.get(0);
            sink.begin(whole, ordinal);
            try {
                deliver(keys, sink);
            } catch (RefusedRowsException e) {
                throw cannotMigrate(e);
            }
            sink.commit(whole);
        }

        private void note(RowBatch batch) {
            stored.accept(batch);
            envelopes.note(batch);
            int column = batch.group().indexOf(Column.Role.SOURCE);
            String source = column < 0 || !name.isEmpty() ? null : batch.getString(0, column);
            name = source == null ? name : source;
            int shapes = batch.group().indexOf(Column.Role.SHAPE);
            for (int row = 0; row < batch.size(); row++) {
                String shape = batch.getString(row, shapes);
                if (shape != null && !shape.isEmpty()) {
                    aliases.putAll(RowShapes.aliasesIn(shape));
                }
            }
        }

        /** Documents are built in the namespaces that they came in, which must be read as the new schema's. */
        private Framing framing() {
            String old = before.root().getNamespaceURI();
            String now = after.root().getNamespaceURI();
            Map<String, String> all = new LinkedHashMap<>(Map.of(old, old));
            all.putAll(aliases);
            Framing framing = Framing.NONE;
            for (Map.Entry<String, String> alias : all.entrySet()) {
                String target = alias.getValue().equals(old) ? now : alias.getValue();
                framing = alias.getKey().equals(target) ? framing : framing.aliasNamespace(alias.getKey(), target);
            }
            return framing;
        }

        private void build(Documents built) {
            if (before.sourceKind() == SourceKind.JSON_SAMPLES) {
                // Only the whole tells which records were in one array.
                documents.add(write(built).named(name));
            } else {
                built.forEach(document ->
                        documents.add(write(document).named(document.source().orElse(name))));
            }
        }

        private Source write(Writable document) {
            try {
                long start = file.size();
                document.writeTo(Channels.newOutputStream(file));
                long end = file.size();
                return Source.of("", () -> new FileRange(file, start, end));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private RowTree trial() {
            RowTree flattened = new RowTree();
            Report report = strict.flatten(documents, flattened);
            if (!report.ignored().isEmpty()) {
                throw new SchemaException("The new schema leaves out what is loaded at "
                        + String.join(", ", report.ignored().keySet()));
            }
            return flattened;
        }

        private void deliver(KeptKeys keys, RowSink sink) {
            Map<String, RowBatchBuilder> waiting = new LinkedHashMap<>();
            strict.flatten(documents, batch -> {
                RowBatchBuilder rows =
                        waiting.computeIfAbsent(batch.group().name(), group -> RowBatch.builder(batch.group()));
                batch.forEach(row -> envelopes.restore(row, keys.copy(row, rows), rows));
                if (rows.size() >= BATCH_ROWS || rows.bytes() >= BATCH_BYTES) {
                    sink.accept(rows.build());
                }
            });
            waiting.values().stream().filter(rows -> rows.size() > 0).forEach(rows -> sink.accept(rows.build()));
        }

        private EspalierException cannotMigrate(EspalierException cause) {
            return new SchemaException(
                    Location.of(name),
                    "It is loaded, and its rows cannot move to the new schema, so nothing was changed. "
                            + cause.reason().replaceFirst("\\.?$", ".")
                            + " Change the schema, unload this source, or load into other tables.",
                    cause);
        }
    }

    /** A part of a file that stays open. */
    private static final class FileRange extends InputStream {
        private final FileChannel file;
        private final long end;
        private long position;

        FileRange(FileChannel file, long start, long end) {
            this.file = file;
            this.position = start;
            this.end = end;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (position == end) {
                return -1;
            }
            int count = file.read(ByteBuffer.wrap(bytes, offset, (int) Math.min(length, end - position)), position);
            position += count;
            return count;
        }
    }
}
