package dev.espalier.spark.internal.build;

import dev.espalier.ScratchSpace;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Records in a temporary file, in numbered sections that are written one after the other. Any number of sections can
 * then be read side by side and again, which a shuffled partition cannot.
 */
final class SectionedFile implements AutoCloseable {
    private static final int BUFFER = 1 << 14;

    private static final class Section {
        long start;
        long records;
    }

    private final Map<Integer, Section> sections = new HashMap<>();
    private final ScratchSpace scratch;
    private final FileChannel file;
    private final DataOutputStream out;
    private long size;

    SectionedFile(Path folder) {
        scratch = ScratchSpace.in(folder);
        try {
            file = scratch.newChannel();
        } catch (IOException e) {
            scratch.close();
            throw scratch.failure(e);
        }
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 4 * BUFFER));
    }

    void add(int number, byte[] record) {
        Section section = sections.computeIfAbsent(number, first -> new Section());
        if (section.records++ == 0) {
            section.start = size;
        }
        size += Integer.BYTES + record.length;
        try {
            out.writeInt(record.length);
            out.write(record);
        } catch (IOException e) {
            throw scratch.failure(e);
        }
    }

    /** Returns the records of a section in the order in which they were added. */
    Stream<byte[]> read(int number) {
        Section section = sections.get(number);
        if (section == null) {
            return Stream.empty();
        }
        try {
            out.flush();
        } catch (IOException e) {
            throw scratch.failure(e);
        }
        DataInputStream in = new DataInputStream(new BufferedInputStream(from(section.start), BUFFER));
        return LongStream.range(0, section.records).mapToObj(unused -> next(in));
    }

    private byte[] next(DataInputStream in) {
        try {
            byte[] record = new byte[in.readInt()];
            in.readFully(record);
            return record;
        } catch (IOException e) {
            throw scratch.failure(e);
        }
    }

    /** Each reader keeps a position of its own, so all share one file handle. */
    private InputStream from(long start) {
        return new InputStream() {
            private long position = start;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int read = file.read(ByteBuffer.wrap(into, offset, length), position);
                position += Math.max(read, 0);
                return read;
            }
        };
    }

    @Override
    public void close() {
        scratch.close();
    }
}
