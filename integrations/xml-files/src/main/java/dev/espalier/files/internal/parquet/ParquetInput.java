package dev.espalier.files.internal.parquet;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.files.internal.table.RowValues;
import dev.espalier.files.internal.table.TableHeader;
import dev.espalier.files.internal.table.TableInput;
import dev.espalier.sql.SqlTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads a Parquet file of flat columns, row by row. A column that is null throughout a row group is not read there. */
public final class ParquetInput implements TableInput {
    /** What a page may hold besides one value of the largest size. */
    private static final long PAGE_ALLOWANCE = 256 << 20;

    /** Values are taken from the readers, so nothing is converted. */
    private static final PrimitiveConverter NO_CONVERTER = new PrimitiveConverter() {};

    /** A column that has values in the current row group. */
    private record Open(int column, ColumnReader reader, int levelOfValues, Function<ColumnReader, Object> value) {}

    private final String name;
    private final FileChannel file;
    private final long largestPage;
    private final List<ColumnDescriptor> columns;
    private final Iterator<RowGroup> rowGroups;
    private final TableHeader header;
    private final BitSet skipped = new BitSet();
    private final RowValues row = new RowValues();
    private final List<Open> open = new ArrayList<>();
    private long leftInRowGroup;
    private long rowNumber;

    public ParquetInput(Source source, ReadLimits limits) {
        name = source.name();
        largestPage = limits.maxValueSize() + PAGE_ALLOWANCE;
        try {
            file = FileChannel.open(source.file()
                    .orElseThrow(() -> new IOException("Parquet is read only from a file, as it was written")));
        } catch (IOException e) {
            throw EspalierException.io("read", name, e);
        }
        try {
            FileMetaData footer = readFooter();
            rowGroups = footer.getRow_groups().iterator();
            MessageType schema = new ParquetMetadataConverter()
                    .fromParquetMetadata(footer.setRow_groups(List.of()))
                    .getFileMetaData()
                    .getSchema();
            schema.getFields().forEach(this::requireFlat);
            columns = schema.getColumns();
            header = new TableHeader(
                    Location.of(name),
                    schema.getFields().stream().map(Type::getName).toList());
        } catch (IOException | RuntimeException e) {
            close();
            throw failure(e);
        }
    }

    private FileMetaData readFooter() throws IOException {
        ByteBuffer tail = ByteBuffer.allocate(Integer.BYTES + ParquetFileWriter.MAGIC.length);
        long end = file.size() - tail.capacity();
        file.read(tail, Math.max(end, 0));
        int length = tail.order(ByteOrder.LITTLE_ENDIAN).getInt(0);
        if (!tail.position(Integer.BYTES).equals(ByteBuffer.wrap(ParquetFileWriter.MAGIC))
                || length < 0
                || length > end) {
            throw new IOException("it is cut short, or is no Parquet file");
        }
        byte[] footer = Channels.newInputStream(file.position(end - length)).readNBytes(length);
        return Util.readFileMetaData(new ByteArrayInputStream(footer));
    }

    private void requireFlat(Type field) {
        if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
            throw new DataException(
                    Location.of(name),
                    "The column \"" + field.getName() + "\" holds lists or structures. Save the table without it.");
        }
    }

    @Override
    public TableHeader header() {
        return header;
    }

    /** Returns a table with the types that its decimals have in this file. */
    public SqlTable withStoredDecimals(SqlTable table) {
        return table.withTypes(column -> column.type().isDecimal() && header.find(column.name()) >= 0
                ? ParquetTypes.decimalOf(columns.get(header.find(column.name())).getPrimitiveType())
                : column.type());
    }

    @Override
    public void skip(int column) {
        skipped.set(column);
    }

    @Override
    public @Nullable RowValues next() {
        try {
            while (leftInRowGroup <= 0) {
                if (!rowGroups.hasNext()) {
                    return null;
                }
                start(rowGroups.next());
            }
            leftInRowGroup--;
            rowNumber++;
            row.clear();
            for (Open column : open) {
                if (column.reader().getCurrentDefinitionLevel() == column.levelOfValues()) {
                    row.add(column.column(), column.value().apply(column.reader()));
                }
                column.reader().consume();
            }
            return row;
        } catch (RuntimeException e) {
            throw failure(e);
        }
    }

    private void start(RowGroup rowGroup) {
        leftInRowGroup = rowGroup.getNum_rows();
        open.clear();
        for (int index = skipped.nextClearBit(0); index < columns.size(); index = skipped.nextClearBit(index + 1)) {
            ColumnMetaData chunk = rowGroup.getColumns().get(index).getMeta_data();
            long nulls = chunk.isSetStatistics() ? chunk.getStatistics().getNull_count() : 0;
            if (nulls < chunk.getNum_values()) {
                ColumnDescriptor column = columns.get(index);
                open.add(new Open(
                        index,
                        new ColumnReaderImpl(column, new ChunkPages(file, chunk, largestPage), NO_CONVERTER, null),
                        column.getMaxDefinitionLevel(),
                        ParquetTypes.readerOf(column.getPrimitiveType())));
            }
        }
    }

    /** The decoders answer damaged bytes with unchecked exceptions of many kinds. */
    private EspalierException failure(Exception e) {
        if (e instanceof EspalierException ours) {
            return ours;
        }
        Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
        return EspalierException.io(
                "read", name, cause instanceof IOException io ? io : new IOException("it is damaged", e));
    }

    /** Parquet has no lines, so the row's number stands for one. */
    @Override
    public Location location() {
        return new Location(name, rowNumber, 0, "");
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw EspalierException.io("read", name, e);
        }
    }
}
