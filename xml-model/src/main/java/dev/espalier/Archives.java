package dev.espalier;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Opens the entries of zip archives as sources. Thread-safe. Entry names are only ever labels, never paths. */
final class Archives implements AutoCloseable {
    /** The encoding of entry names that are not marked as UTF-8. */
    private static final Charset LEGACY_NAMES = Charset.forName("IBM437");

    /** The JDK reads an archive's directory once for as long as one handle stays open, rather than for every entry. */
    private @Nullable ZipFile latest;

    private boolean closed;

    List<String> entries(Path zip) throws IOException {
        try (ZipFile file = open(zip)) {
            List<String> names = file.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .sorted()
                    .toList();
            if (names.stream().distinct().count() < names.size()) {
                throw new ZipException("two entries have the same name");
            }
            // Of a cut archive that has another stored in it, ZipFile finds the directory of the inner one.
            try (ZipInputStream start = new ZipInputStream(Files.newInputStream(zip), LEGACY_NAMES)) {
                ZipEntry first = start.getNextEntry();
                if (first != null && file.getEntry(first.getName()) == null) {
                    throw new IOException("it is not a whole zip archive (its directory is missing)");
                }
            } catch (ZipException | IllegalArgumentException unusualHeader) {
                // Only ZipFile can read some entries.
            }
            return names;
        }
    }

    Source source(Path zip, String entry) {
        Source stored = Source.of(zip + "!/" + entry, () -> read(zip, entry));
        return entry.toLowerCase(Locale.ROOT).endsWith(".gz") ? stored.gunzipped() : stored;
    }

    private synchronized ZipFile open(Path zip) throws IOException {
        try {
            if (!closed
                    && (latest == null || !latest.getName().equals(zip.toFile().getPath()))) {
                closeLatest();
                latest = new ZipFile(zip.toFile(), LEGACY_NAMES);
            }
            return new ZipFile(zip.toFile(), LEGACY_NAMES);
        } catch (ZipException e) {
            throw new IOException("it is not a whole zip archive (" + e.getMessage() + ")", e);
        }
    }

    private InputStream read(Path zip, String name) throws IOException {
        ZipFile file = open(zip);
        ZipEntry entry = file.getEntry(name);
        if (entry == null) {
            file.close();
            throw new NoSuchFileException(name);
        }
        // ZipFile does not look at checksums, and a damaged entry can still be well-formed.
        return new CheckedInputStream(file.getInputStream(entry), new CRC32()) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = super.read(buffer, offset, length);
                if (read < 0 && getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("the entry is damaged: its checksum is wrong");
                }
                return read;
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    private void closeLatest() throws IOException {
        if (latest != null) {
            latest.close();
            latest = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            closeLatest();
        } catch (IOException e) {
            throw EspalierException.io("close", "a zip archive", e);
        }
    }
}
