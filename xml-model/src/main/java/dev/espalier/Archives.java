package dev.espalier;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns archives into the sources that they hold. The entries of a zip file are read where they are. Other archives
 * can be read only from start to end, so their entries are copied to temporary files in one pass. Entry names are only
 * ever labels, never paths. One thread lists; the sources are thread-safe.
 */
final class Archives implements AutoCloseable {
    /** The encoding of entry names that are not marked as UTF-8. */
    private static final Charset LEGACY_NAMES = Charset.forName("IBM437");

    private static final int MOST_NESTED = 8;

    /** Markup compresses far better than entities expand, so an archive gets this many times their limit. */
    private static final int AMPLIFICATION_FACTOR = 100;

    /** Any archive may unpack to this many values of the largest size. */
    private static final int ALLOWED_VALUES = 4;

    /** What an entry counts for at least, so that empty ones are bounded too. */
    private static final int ENTRY_COST = 4 << 10;

    private final ReadLimits limits;
    private final ScratchSpace scratch;
    private @Nullable Path folder;
    private int fileCount;

    /** How many more bytes the outermost archive may unpack to. */
    private double budget;

    /** The JDK reads an archive's directory once for as long as one handle stays open, rather than for every entry. */
    private @Nullable ZipFile latest;

    private boolean closed;

    Archives(ReadLimits limits, ScratchSpace scratch) {
        this.limits = limits;
        this.scratch = scratch;
    }

    /**
     * Returns the files of an archive and of those in it, sorted by name, without the hidden ones. If it is damaged or
     * too large, returns one source that fails in its turn, so that a run can be told to skip it.
     */
    List<Source> filesOf(Source archive) {
        try {
            budget = Double.POSITIVE_INFINITY;
            Path stored = archive.storedFile().orElse(null);
            if (stored == null) {
                try (InputStream in = archive.openStored()) {
                    stored = copy(in);
                }
            }
            budget = (double) ALLOWED_VALUES * limits.maxValueSize()
                    + (double) AMPLIFICATION_FACTOR * limits.maxAmplification() * Files.size(stored);
            return list(Source.of(stored).named(archive.name()), 1);
        } catch (IOException e) {
            return List.of(failing(archive, e));
        } catch (LimitException e) {
            return List.of(Source.of(archive.name(), () -> {
                throw new LimitException(Location.of(archive.name()), e.reason());
            }));
        }
    }

    private static Source failing(Source archive, IOException failure) {
        return Source.of(archive.name(), () -> {
            throw failure;
        });
    }

    private List<Source> list(Source archive, int depth) throws IOException {
        if (depth > MOST_NESTED) {
            throw new LimitException(
                    null, "Archives lie more than " + MOST_NESTED + " deep in one another. Unpack some.");
        }
        Map<String, Source> entries = new TreeMap<>();
        Packing.Opened opened = Packing.contentOf(archive);
        try (InputStream in = opened.in()) {
            Unpacker.Entries copying = (name, content) -> put(entries, name, Source.of(copy(content)));
            switch (opened.packing()) {
                case ZIP -> listZip(asFile(archive, in), entries);
                case TAR -> Packing.unpacker().readTar(in, copying);
                case SEVEN_ZIP -> Packing.unpacker().read7z(asFile(archive, in), copying);
                default -> throw new IOException("RAR archives are not read; unpack it");
            }
        }
        // All are opened before the next archive is, which keeps this one's directory at hand.
        Map<Source, Boolean> files = new LinkedHashMap<>();
        entries.forEach((name, entry) -> {
            if (!Sources.isHidden(name)) {
                Source named = entry.named(archive.name() + "!/" + name);
                files.put(named, Sources.isArchive(named));
            }
        });
        List<Source> all = new ArrayList<>();
        files.forEach((file, isArchive) -> all.addAll(isArchive ? listNested(file, depth + 1) : List.of(file)));
        return all;
    }

    private List<Source> listNested(Source archive, int depth) {
        try {
            return list(archive, depth);
        } catch (IOException e) {
            return List.of(failing(archive, e));
        }
    }

    private void put(Map<String, Source> entries, String name, Source entry) throws IOException {
        spend(ENTRY_COST);
        if (entries.put(name.startsWith("./") ? name.substring(2) : name, entry) != null) {
            throw new IOException("two entries have the same name");
        }
    }

    private Path asFile(Source archive, InputStream content) throws IOException {
        Optional<Path> file = archive.file();
        return file.isPresent() ? file.get() : copy(content);
    }

    private Path copy(InputStream in) throws IOException {
        Path file = newFile();
        byte[] buffer = new byte[1 << 14];
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int count; (count = in.read(buffer)) >= 0; ) {
                spend(count);
                try {
                    out.write(buffer, 0, count);
                } catch (IOException full) {
                    throw scratch.failure(full);
                }
            }
        }
        return file;
    }

    /** A full disk is no fault of the archive, so it fails the run. */
    private Path newFile() {
        try {
            folder = folder != null ? folder : scratch.newFolder();
            return folder.resolve(Integer.toString(fileCount++));
        } catch (IOException e) {
            throw scratch.failure(e);
        }
    }

    private void spend(long bytes) {
        budget -= bytes;
        if (budget < 0) {
            throw new LimitException(
                    null,
                    "The archive unpacks to more than " + (long) AMPLIFICATION_FACTOR * limits.maxAmplification()
                            + " times its size. If you trust it, raise the limit" + Setting.MAX_AMPLIFICATION.hint()
                            + ".");
        }
    }

    private void listZip(Path zip, Map<String, Source> entries) throws IOException {
        try (ZipFile file = open(zip)) {
            for (ZipEntry entry :
                    file.stream().filter(each -> !each.isDirectory()).toList()) {
                spend(entry.getSize());
                String name = entry.getName();
                put(entries, name, Source.of(name, () -> read(zip, name)));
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
        }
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
