package dev.espalier.cli;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Appends each group's rows to its file, and cuts off what an aborted source added. */
final class GroupFiles implements TableFormat.Output {
    /** A schema can have more groups than a process may have open files. */
    private static final int MAX_OPEN = 64;

    private static final int BUFFER_BYTES = 1 << 16;

    private final OutputFolder folder;
    private final Function<Group, String> fileNames;
    private final TableFormat.Encoder encoder;
    private final Map<String, RandomAccessFile> open = new LinkedHashMap<>(MAX_OPEN, 0.75f, true);
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, Long> sizesBeforeSource = new HashMap<>();
    private String current = "";

    GroupFiles(
            OutputFolder folder,
            Function<Group, String> fileNames,
            Function<OutputStream, TableFormat.Encoder> encoders) {
        this.folder = folder;
        this.fileNames = fileNames;
        this.encoder = encoders.apply(new BufferedOutputStream(new ToCurrentFile(), BUFFER_BYTES));
    }

    @Override
    public void begin(Source source, int ordinal) {
        sizesBeforeSource.clear();
    }

    @Override
    public void accept(RowBatch batch) {
        current = fileNames.apply(batch.group());
        long size = sizes.getOrDefault(current, 0L);
        sizesBeforeSource.putIfAbsent(current, size);
        try {
            if (size == 0) {
                encoder.header(batch.group());
            }
            encoder.rows(batch);
        } catch (CharacterCodingException e) {
            throw new DataException("A value for " + current
                    + " holds half a surrogate pair, which UTF-8 cannot store. Correct the input.");
        } catch (IOException e) {
            throw EspalierException.io("write", folder.target(current), e);
        }
    }

    @Override
    public void abort(Source source) {
        sizesBeforeSource.forEach((name, size) -> {
            try {
                file(name).setLength(size);
                sizes.put(name, size);
                if (size == 0) {
                    requireNonNull(open.remove(name)).close();
                    folder.withdraw(name);
                }
            } catch (IOException e) {
                throw EspalierException.io("write", folder.target(name), e);
            }
        });
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }

    private RandomAccessFile file(String name) throws IOException {
        RandomAccessFile file = open.get(name);
        if (file == null) {
            if (open.size() == MAX_OPEN) {
                requireNonNull(open.remove(open.keySet().iterator().next())).close();
            }
            file = new RandomAccessFile(folder.draft(name).toFile(), "rw");
            open.put(name, file);
            file.seek(file.length());
        }
        return file;
    }

    @Override
    public void close() {
        open.forEach((name, file) -> {
            try {
                file.close();
            } catch (IOException e) {
                throw EspalierException.io("write", folder.target(name), e);
            }
        });
    }

    private final class ToCurrentFile extends OutputStream {
        @Override
        public void write(int oneByte) throws IOException {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            file(current).write(bytes, offset, length);
            sizes.merge(current, (long) length, Long::sum);
        }
    }
}
