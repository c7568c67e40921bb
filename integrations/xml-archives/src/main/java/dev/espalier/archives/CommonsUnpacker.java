package dev.espalier.archives;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Unpacker;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.BoundedInputStream;

/** Unpacks with Apache Commons Compress. */
public final class CommonsUnpacker implements Unpacker {
    /** What a decoder may ask for: four times what the strongest level of xz needs. */
    private static final int MEMORY_KIB = 256 << 10;

    private static final int BUFFER = 1 << 16;

    /** Files that were compressed in parallel, or joined, have several streams. */
    private final CompressorStreamFactory compressions = new CompressorStreamFactory(true, MEMORY_KIB);

    /** For the service loader. */
    public CommonsUnpacker() {}

    @Override
    public InputStream decompress(InputStream compressed) throws IOException {
        InputStream in = new BufferedInputStream(compressed, BUFFER);
        String format = CompressorStreamFactory.detect(in);
        try {
            return new FilterInputStream(compressions.createCompressorInputStream(format, in)) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    try {
                        return super.read(bytes, offset, length);
                    } catch (IOException | RuntimeException e) {
                        throw damaged(format + " file", e);
                    }
                }
            };
        } catch (IOException | RuntimeException e) {
            throw damaged(format + " file", e);
        }
    }

    @Override
    public void readTar(InputStream archive, Entries entries) throws IOException {
        BoundedInputStream counted = BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(archive, BUFFER))
                .get();
        try {
            TarArchiveInputStream tar = new TarArchiveInputStream(counted, TarConstants.DEFAULT_RCDSIZE, UTF_8.name());
            long end = 0;
            for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; end = counted.getCount()) {
                if (!entry.isCheckSumOK()) {
                    throw new IOException("the header of an entry is damaged");
                }
                // A link leads to a file that counts by itself.
                if (entry.isFile() && !entry.isLink() && !entry.isSymbolicLink()) {
                    entries.accept(entry.getName(), tar);
                }
                tar.transferTo(OutputStream.nullOutputStream());
            }
            requireEnd(counted, end);
        } catch (IOException e) {
            throw damaged("tar archive", e);
        }
    }

    /** The library stops quietly both where an archive is cut between entries and at the first block of zeros. */
    private static void requireEnd(BoundedInputStream rest, long endOfEntries) throws IOException {
        long block = TarConstants.DEFAULT_RCDSIZE;
        if (rest.getCount() < (endOfEntries + block - 1) / block * block + block) {
            throw new IOException("it is cut short");
        }
        for (int next; (next = rest.read()) >= 0; ) {
            if (next != 0) {
                throw new IOException("more follows its end");
            }
        }
    }

    @Override
    public void read7z(Path archive, Entries entries) throws IOException {
        try (SevenZFile file = SevenZFile.builder()
                .setPath(archive)
                .setMaxMemoryLimitKiB(MEMORY_KIB)
                .setUseDefaultNameForUnnamedEntries(true)
                .get()) {
            for (SevenZArchiveEntry entry; (entry = file.getNextEntry()) != null; ) {
                if (!entry.isDirectory()) {
                    entries.accept(entry.getName(), file.getInputStream(entry));
                }
            }
        } catch (IOException e) {
            throw damaged("7z archive", e);
        }
    }

    private static IOException damaged(String what, Exception cause) {
        String message = Objects.toString(cause.getMessage(), "it is cut short");
        return new IOException(
                message.startsWith("it is not a whole")
                        ? message
                        : "it is not a whole " + what + " that can be read (" + message + ")",
                cause);
    }
}
