package dev.espalier.files.internal.parquet;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column of a row group, read one at a time for Parquet's decoders. The library's own file reader
 * needs Hadoop, and holds a whole row group in memory.
 */
final class ChunkPages implements PageReader {
    private static final int HEADER_BUFFER = 256;

    @SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
    private record Stored(PageHeader header, byte[] bytes) {}

    private final FileChannel file;
    private final ColumnMetaData chunk;
    private final long largestPage;
    private long position;

    /** The first page, if it turned out to be no dictionary. */
    private @Nullable Stored waiting;

    ChunkPages(FileChannel file, ColumnMetaData chunk, long largestPage) {
        this.file = file;
        this.chunk = chunk;
        this.largestPage = largestPage;
        this.position = chunk.getDictionary_page_offset() > 0
                ? Math.min(chunk.getDictionary_page_offset(), chunk.getData_page_offset())
                : chunk.getData_page_offset();
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            Stored page = next();
            DictionaryPageHeader header = page.header().getDictionary_page_header();
            if (header == null) {
                waiting = page;
                return null;
            }
            return new DictionaryPage(content(page, 0, true), header.getNum_values(), of(header.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            Stored page = waiting != null ? waiting : next();
            waiting = null;
            DataPageHeader header = page.header().getData_page_header();
            if (header == null) {
                return version2(page, page.header().getData_page_header_v2());
            }
            return new DataPageV1(
                    content(page, 0, true),
                    header.getNum_values(),
                    page.header().getUncompressed_page_size(),
                    null,
                    of(header.getRepetition_level_encoding()),
                    of(header.getDefinition_level_encoding()),
                    of(header.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private DataPage version2(Stored page, DataPageHeaderV2 header) throws IOException {
        int repetitions = header.getRepetition_levels_byte_length();
        int definitions = header.getDefinition_levels_byte_length();
        return DataPageV2.uncompressed(
                header.getNum_rows(),
                header.getNum_nulls(),
                header.getNum_values(),
                BytesInput.from(page.bytes(), 0, repetitions),
                BytesInput.from(page.bytes(), repetitions, definitions),
                of(header.getEncoding()),
                content(page, repetitions + definitions, header.isIs_compressed()),
                null);
    }

    private static Encoding of(org.apache.parquet.format.Encoding encoding) {
        return Encoding.valueOf(encoding.name());
    }

    private Stored next() throws IOException {
        var in = new BufferedInputStream(Channels.newInputStream(file.position(position)), HEADER_BUFFER) {
            int unread() {
                return count - pos;
            }
        };
        PageHeader header = Util.readPageHeader(in);
        if (Math.max(header.getUncompressed_page_size(), header.getCompressed_page_size()) > largestPage) {
            throw new IOException("it has a page that is larger than the read limits allow");
        }
        byte[] bytes = new byte[header.getCompressed_page_size()];
        new DataInputStream(in).readFully(bytes);
        position = file.position() - in.unread();
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes);
            if (header.getCrc() != (int) checksum.getValue()) {
                throw new IOException("it is damaged: the checksum of a page is wrong");
            }
        }
        return new Stored(header, bytes);
    }

    private BytesInput content(Stored page, int start, boolean compressed) throws IOException {
        byte[] bytes = page.bytes();
        int size = page.header().getUncompressed_page_size() - start;
        if (!compressed || size == 0) {
            return BytesInput.from(bytes, start, size);
        }
        return switch (chunk.getCodec()) {
            case UNCOMPRESSED -> BytesInput.from(bytes, start, size);
            case SNAPPY -> decompress(new SnappyDecompressor(), bytes, start, size);
            case ZSTD -> decompress(new ZstdDecompressor(), bytes, start, size);
            case LZ4_RAW -> decompress(new Lz4Decompressor(), bytes, start, size);
            case GZIP -> {
                try (InputStream in =
                        new GZIPInputStream(new ByteArrayInputStream(bytes, start, bytes.length - start))) {
                    yield BytesInput.from(in.readNBytes(size));
                }
            }
            default ->
                throw new IOException(
                        "it is compressed with " + chunk.getCodec() + "; save it with Snappy, gzip, zstd or LZ4_RAW");
        };
    }

    private static BytesInput decompress(Decompressor codec, byte[] bytes, int start, int size) {
        byte[] content = new byte[size];
        return BytesInput.from(content, 0, codec.decompress(bytes, start, bytes.length - start, content, 0, size));
    }
}
