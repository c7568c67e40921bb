package dev.espalier.build.internal.hierarchy.index;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataReaderFactory;
import com.fasterxml.sort.DataWriter;
import com.fasterxml.sort.DataWriterFactory;
import com.fasterxml.sort.IterableSorterException;
import com.fasterxml.sort.IteratingSorter;
import com.fasterxml.sort.SortConfig;
import dev.espalier.internal.scratch.RecordUnpacker;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sorts byte strings of any number within half of a spill's budget. */
public final class RecordSorter {

    private static final int BUFFER = 1 << 15;

    /** Makes records a few at a time. */
    @FunctionalInterface
    public interface Producer {
        /** Gives the sink any number of records, and returns false once there are no more. */
        boolean produce(Consumer<byte[]> sink);
    }

    private RecordSorter() {}

    /** Reads all the records, and returns a producer that gives them in order, one at a time. */
    public static Producer sort(Producer records, SortSpace spill) {
        SortConfig config = new SortConfig()
                .withMaxMemoryUsage(spill.budget() / 2)
                .withTempFileProvider(() -> spill.files().newFile().toFile());
        IteratingSorter<SortableRecord> sorter = spill.files()
                .closing(new IteratingSorter<>(
                        config, new Readers(spill), new Writers(spill), SortableRecord::compareTo));
        try {
            return drain(sorter.sort(new Pulled(records)), sorter, spill);
        } catch (IOException e) {
            throw spill.files().failure(e);
        }
    }

    private static Producer drain(
            Iterator<SortableRecord> sorted, IteratingSorter<SortableRecord> sorter, SortSpace spill) {
        return sink -> {
            if (!sorted.hasNext()) {
                sorter.close();
                return false;
            }
            try {
                sink.accept(sorted.next().record);
                return true;
            } catch (IterableSorterException e) {
                throw spill.files().failure(new IOException(e));
            }
        };
    }

    private abstract static class Records extends DataReader<SortableRecord> {
        @Override
        public int estimateSizeInBytes(SortableRecord each) {
            return SortableRecord.OVERHEAD + each.record.length;
        }
    }

    private static final class Pulled extends Records {
        private final Producer producer;
        private final Queue<SortableRecord> ready = new ArrayDeque<>();

        private boolean more = true;

        Pulled(Producer producer) {
            this.producer = producer;
        }

        @Override
        public @Nullable SortableRecord readNext() {
            while (ready.isEmpty() && more) {
                more = producer.produce(record -> ready.add(new SortableRecord(record)));
            }
            return ready.poll();
        }

        @Override
        public void close() {}
    }

    private static final class Readers extends DataReaderFactory<SortableRecord> {
        private final SortSpace spill;

        Readers(SortSpace spill) {
            this.spill = spill;
        }

        @Override
        public DataReader<SortableRecord> constructReader(InputStream file) {
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(spill.files().closing(file), BUFFER));
            return new Records() {
                @Override
                public @Nullable SortableRecord readNext() throws IOException {
                    int length = in.readInt();
                    if (length < 0) {
                        return null;
                    }
                    byte[] record = new byte[length];
                    in.readFully(record);
                    return new SortableRecord(record);
                }

                @Override
                public void close() throws IOException {
                    in.close();
                }
            };
        }
    }

    private static final class Writers extends DataWriterFactory<SortableRecord> {
        private final SortSpace spill;

        Writers(SortSpace spill) {
            this.spill = spill;
        }

        @Override
        public DataWriter<SortableRecord> constructWriter(OutputStream file) {
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(spill.files().closing(file), BUFFER));
            return new DataWriter<>() {
                @Override
                public void writeEntry(SortableRecord each) throws IOException {
                    out.writeInt(each.record.length);
                    out.write(each.record);
                }

                @Override
                public void close() throws IOException {
                    out.writeInt(-1);
                    out.close();
                }
            };
        }
    }

    /**
     * A record with its first bytes at hand. They settle most comparisons, which then neither loop nor wait for the record
     * itself to come from memory.
     */
    private static final class SortableRecord implements Comparable<SortableRecord> {
        /** What this takes beside the bytes of the record. */
        static final int OVERHEAD = 64;

        final byte[] record;
        private final long first;
        private final long second;
        private final long third;

        SortableRecord(byte[] record) {
            this.record = record;
            RecordUnpacker head =
                    new RecordUnpacker(record.length < 3 * Long.BYTES ? Arrays.copyOf(record, 3 * Long.BYTES) : record);
            first = head.fixedLong();
            second = head.fixedLong();
            third = head.fixedLong();
        }

        @Override
        public int compareTo(SortableRecord other) {
            if (first != other.first) {
                return Long.compare(first, other.first);
            } else if (second != other.second) {
                return Long.compare(second, other.second);
            }
            return third != other.third
                    ? Long.compare(third, other.third)
                    : Arrays.compareUnsigned(record, other.record);
        }
    }
}
