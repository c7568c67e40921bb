package dev.espalier.files.internal.parquet;

import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one row group with Parquet's own encoders. Its writers of records visit every column for each row and keep
 * buffers for all of them, so this goes column by column instead, and all columns without a value share one page.
 */
final class RowGroupWriter {
    /** A reader holds a page and the dictionary of each column of each group, so both are small. */
    private static final int PAGE_BYTES = 64 << 10;

    private static final int DICTIONARY_BYTES = 128 << 10;
    private static final int PAGE_ROWS = 20_000;

    private static final ParquetProperties WITH_DICTIONARY = properties(true);
    private static final ParquetProperties PLAIN = properties(false);

    private record Page(int rows, int size, BytesInput compressed, Encoding encoding, int nulls) {}

    private static final class PageBuffer extends ByteArrayOutputStream {
        private final SnappyCompressor snappy = new SnappyCompressor();
        private byte[] packed = {};

        BytesInput compressed() {
            if (packed.length < snappy.maxCompressedLength(count)) {
                packed = new byte[snappy.maxCompressedLength(buf.length)];
            }
            return BytesInput.from(Arrays.copyOf(packed, snappy.compress(buf, 0, count, packed, 0, packed.length)));
        }
    }

    private final ParquetFileWriter file;
    private final int rows;
    private final PageBuffer plain = new PageBuffer();
    private final ValuesWriter levels =
            new RunLengthBitPackingHybridValuesWriter(1, 64, PAGE_BYTES, HeapByteBufferAllocator.getInstance());
    private @Nullable Page allNull;

    RowGroupWriter(ParquetFileWriter file, int rows) {
        this.file = file;
        this.rows = rows;
    }

    private static ParquetProperties properties(boolean dictionary) {
        // The default factory keeps its settings in a static field, which the host's own writers change too.
        return ParquetProperties.builder()
                .withValuesWriterFactory(new DefaultV1ValuesWriterFactory())
                .withPageSize(PAGE_BYTES)
                .withDictionaryPageSize(DICTIONARY_BYTES)
                .withDictionaryEncoding(dictionary)
                .build();
    }

    /** @param isKey whether values seldom occur again, so that a dictionary is not worth trying */
    void write(ColumnDescriptor descriptor, @Nullable HeldColumn column, boolean isKey) throws IOException {
        Statistics<?> statistics = Statistics.createStats(descriptor.getPrimitiveType());
        file.startColumn(descriptor, rows, CompressionCodecName.SNAPPY);
        if (column == null) {
            writePages(List.of(allNull()), statistics);
        } else {
            try (ValuesWriter values = (isKey ? PLAIN : WITH_DICTIONARY).newValuesWriter(descriptor)) {
                List<Page> pages = encode(column.values(), values, statistics);
                writeDictionary(values.toDictPageAndClose());
                writePages(pages, statistics);
            }
        }
        file.endColumn();
    }

    private Page allNull() throws IOException {
        if (allNull == null) {
            writeNulls(rows);
            allNull = page(rows, BytesInput.empty(), Encoding.PLAIN, rows);
        }
        return allNull;
    }

    private void writeNulls(int count) {
        for (int row = 0; row < count; row++) {
            levels.writeInteger(0);
        }
    }

    private List<Page> encode(HeldColumn.Values column, ValuesWriter values, Statistics<?> statistics)
            throws IOException {
        PrimitiveTypeName type = statistics.type().getPrimitiveTypeName();
        List<Page> pages = new ArrayList<>();
        boolean more = column.next();
        for (int row = 0; row < rows; ) {
            int first = row;
            int end = Math.min(rows, first + PAGE_ROWS);
            int count = 0;
            int bytes = 0;
            for (; more && column.row() < end && bytes < PAGE_BYTES; more = column.next(), count++) {
                writeNulls(column.row() - row);
                row = column.row() + 1;
                levels.writeInteger(1);
                writeValue(type, column, values, statistics);
                bytes += column.size();
            }
            if (bytes < PAGE_BYTES) {
                writeNulls(end - row);
                row = end;
            }
            int nulls = row - first - count;
            // The writer chooses its encoding by the first page that it is asked for, so that must have values.
            pages.add(
                    count == 0
                            ? page(nulls, BytesInput.empty(), Encoding.PLAIN, nulls)
                            : page(row - first, values.getBytes(), values.getEncoding(), nulls));
            values.reset();
        }
        return pages;
    }

    private Page page(int pageRows, BytesInput values, Encoding encoding, int nulls) throws IOException {
        BytesInput content = BytesInput.concat(levels.getBytes(), values);
        Page page = new Page(pageRows, (int) content.size(), compress(content), encoding, nulls);
        levels.reset();
        return page;
    }

    private BytesInput compress(BytesInput content) throws IOException {
        plain.reset();
        content.writeAllTo(plain);
        return plain.compressed();
    }

    private void writeDictionary(@Nullable DictionaryPage page) throws IOException {
        if (page != null) {
            file.writeDictionaryPage(new DictionaryPage(
                    compress(page.getBytes()),
                    page.getUncompressedSize(),
                    page.getDictionarySize(),
                    page.getEncoding()));
        }
    }

    /** The file adds up the statistics of a column's pages and stores only the sum, so the first page brings them all. */
    @SuppressWarnings("deprecation") // The other overloads keep an index of all pages in memory until the file ends.
    private void writePages(List<Page> pages, Statistics<?> statistics) throws IOException {
        Statistics<?> ofPage = statistics;
        for (Page page : pages) {
            ofPage.incrementNumNulls(page.nulls());
            file.writeDataPage(
                    page.rows(), page.size(), page.compressed(), ofPage, Encoding.RLE, Encoding.RLE, page.encoding());
            ofPage = Statistics.createStats(statistics.type());
        }
    }

    /**
     * Text gets no minimum and maximum, which would stay in memory and seldom help a query, and neither do
     * floating-point numbers, since readers disagree on where NaN sorts.
     */
    private static void writeValue(
            PrimitiveTypeName type, HeldColumn.Values value, ValuesWriter out, Statistics<?> statistics) {
        switch (type) {
            case BOOLEAN -> out.writeBoolean(value.number() != 0);
            case FLOAT -> out.writeFloat((float) Double.longBitsToDouble(value.number()));
            case DOUBLE -> out.writeDouble(Double.longBitsToDouble(value.number()));
            case INT32 -> {
                out.writeInteger((int) value.number());
                statistics.updateStats((int) value.number());
            }
            case INT64 -> {
                out.writeLong(value.number());
                statistics.updateStats(value.number());
            }
            case BINARY -> out.writeBytes(value.binary());
            default -> {
                Binary decimal = value.binary();
                out.writeBytes(decimal);
                statistics.updateStats(decimal);
            }
        }
    }
}
