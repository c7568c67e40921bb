package dev.espalier.files.internal.table;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends each group's rows to its file, and cuts off what a refused batch or an aborted source added. */
public final class GroupFiles implements TableOutput {
    private final Path scratch;
    private final RowEncoder encoder;
    private final Map<Group, DraftFile> files = new LinkedHashMap<>();
    private final Map<DraftFile, Long> sizesBeforeSource = new HashMap<>();
    private @Nullable DraftFile current;

    public GroupFiles(Path scratch, Function<OutputStream, RowEncoder> encoders) {
        this.scratch = scratch;
        this.encoder = encoders.apply(new ToCurrentFile());
    }

    @Override
    public void begin(Source source, int ordinal) {
        sizesBeforeSource.clear();
    }

    @Override
    public void accept(RowBatch batch) {
        DraftFile file =
                files.computeIfAbsent(batch.group(), group -> new DraftFile(scratch.resolve(files.size() + ".part")));
        current = file;
        long size = file.size();
        sizesBeforeSource.putIfAbsent(file, size);
        try {
            if (size == 0) {
                encoder.header(batch.group());
            }
            encoder.rows(batch);
        } catch (RefusedRowsException e) {
            cut(file, size);
            throw e;
        } catch (IOException e) {
            throw EspalierException.io("write", "the rows of \"" + batch.group().name() + "\"", e);
        }
    }

    @Override
    public void abort(Source source) {
        sizesBeforeSource.forEach(this::cut);
    }

    private void cut(DraftFile file, long size) {
        try {
            file.cutTo(size);
        } catch (IOException e) {
            throw EspalierException.io("write", scratch, e);
        }
    }

    @Override
    public Map<Group, Path> finish() throws IOException {
        Map<Group, Path> filled = new LinkedHashMap<>();
        for (Map.Entry<Group, DraftFile> file : files.entrySet()) {
            if (file.getValue().size() > 0) {
                file.getValue().close();
                filled.put(file.getKey(), file.getValue().path());
            }
        }
        return filled;
    }

    private final class ToCurrentFile extends OutputStream {
        @Override
        public void write(int oneByte) throws IOException {
            requireNonNull(current).write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            requireNonNull(current).write(bytes, offset, length);
        }
    }
}
