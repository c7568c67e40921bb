package dev.espalier.files.internal.table;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends each group's rows to its file, and cuts off what an aborted source added. */
public final class GroupFiles implements TableOutput {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path scratch;
    private final DraftFiles drafts;
    private final RowEncoder encoder;
    private final Map<Group, DraftFiles.Draft> files = new LinkedHashMap<>();
    private final Map<DraftFiles.Draft, Long> sizesBeforeSource = new HashMap<>();
    private DraftFiles.@Nullable Draft current;

    public GroupFiles(Path scratch, Function<OutputStream, RowEncoder> encoders) {
        this.scratch = scratch;
        this.drafts = new DraftFiles(scratch);
        this.encoder = encoders.apply(new BufferedOutputStream(new ToCurrentFile(), BUFFER_BYTES));
    }

    @Override
    public void begin(Source source, int ordinal) {
        sizesBeforeSource.clear();
    }

    @Override
    public void accept(RowBatch batch) {
        DraftFiles.Draft file = files.computeIfAbsent(batch.group(), group -> drafts.add());
        current = file;
        sizesBeforeSource.putIfAbsent(file, file.size());
        try {
            if (file.size() == 0) {
                encoder.header(batch.group());
            }
            encoder.rows(batch);
        } catch (CharacterCodingException e) {
            throw new DataException("A value for \"" + batch.group().name()
                    + "\" holds half a surrogate pair, which UTF-8 cannot store. Correct the input.");
        } catch (IOException e) {
            throw EspalierException.io("write", scratch, e);
        }
    }

    @Override
    public void abort(Source source) {
        try {
            for (Map.Entry<DraftFiles.Draft, Long> before : sizesBeforeSource.entrySet()) {
                before.getKey().cutTo(before.getValue());
            }
        } catch (IOException e) {
            throw EspalierException.io("write", scratch, e);
        }
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }

    @Override
    public Map<Group, Path> finish() {
        close();
        Map<Group, Path> filled = new LinkedHashMap<>();
        files.forEach((group, file) -> {
            if (file.size() > 0) {
                filled.put(group, file.path());
            }
        });
        return filled;
    }

    @Override
    public void close() {
        drafts.close();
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
