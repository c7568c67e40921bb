package dev.espalier.spark.internal.files;

import dev.espalier.EspalierException;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The documents that some files, folders and globs hold, each once and sorted by path. Immutable once made. */
public final class Listing {
    private static final System.Logger LOG = System.getLogger(Listing.class.getName());

    /** What opening a file costs, as a number of bytes, so that empty and tiny files are spread over tasks too. */
    private static final long OPEN_COST = 64 << 10;

    private final HadoopFiles hadoop;
    private final Map<String, FileStatus> documents = new TreeMap<>();
    private final Settings settings;

    /** How many documents each archive holds. An archive is the work of one task. */
    private final Map<Path, Integer> archives = new HashMap<>();

    private final Set<String> seen = new HashSet<>();
    private final List<String> passedOver = new ArrayList<>();

    private Listing(HadoopFiles hadoop, Settings settings) {
        this.settings = settings;
        this.hadoop = hadoop;
    }

    /** Lists the documents, and fails if a pattern gives none. */
    public static Listing of(List<String> patterns, HadoopFiles hadoop, Settings settings) {
        if (patterns.isEmpty()) {
            throw new EspalierException("No path was given. Pass files, folders or globs to load().");
        }
        Listing listing = new Listing(hadoop, settings);
        for (String pattern : patterns) {
            try {
                if (listing.addPattern(pattern) == 0) {
                    throw new EspalierException(
                            "No document matches " + pattern + ". Check the spelling and the file system.");
                }
            } catch (IOException e) {
                throw EspalierException.io("list", pattern, e);
            }
        }
        if (!listing.passedOver.isEmpty()) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Passed over {0} files that do not look like documents, such as {1}",
                    listing.passedOver.size(),
                    listing.passedOver.get(0));
        }
        return listing;
    }

    private int addPattern(String pattern) throws IOException {
        Path path = hadoop.qualify(pattern);
        FileSystem fileSystem = path.getFileSystem(hadoop.configuration());
        // A name may hold characters that mean something in a glob.
        boolean literal = fileSystem.exists(path);
        FileStatus[] matches =
                literal ? new FileStatus[] {fileSystem.getFileStatus(path)} : fileSystem.globStatus(path);
        int found = 0;
        for (FileStatus match : Objects.requireNonNullElse(matches, new FileStatus[0])) {
            if (literal || !isHiddenFrom(path, match.getPath())) {
                found += match.isDirectory() ? addFolder(fileSystem, match.getPath()) : add(match);
            }
        }
        return found;
    }

    private int addFolder(FileSystem fileSystem, Path folder) throws IOException {
        int found = 0;
        for (FileStatus entry : fileSystem.listStatus(folder)) {
            if (isHidden(entry.getPath().getName())) {
                continue;
            }
            if (entry.isDirectory()) {
                found += addFolder(fileSystem, entry.getPath());
            } else if (Sources.isDocument(hadoop.source(entry.getPath()))) {
                found += add(entry);
            } else {
                passedOver.add(HadoopFiles.nameOf(entry.getPath()));
            }
        }
        return found;
    }

    private int add(FileStatus file) throws IOException {
        if (seen.add(identityOf(file.getPath()))) {
            documents.put(file.getPath().toString(), file);
            Source source = hadoop.source(file.getPath());
            if (Sources.isArchive(source)) {
                try (Sources inside = FileRun.unpack(source, settings)) {
                    archives.put(file.getPath(), inside.list().size());
                    passedOver.addAll(inside.passedOver());
                }
            }
        }
        return countOf(file.getPath());
    }

    /** Only the local file system has links. */
    private static String identityOf(Path file) throws IOException {
        return "file".equals(file.toUri().getScheme()) ? new File(file.toUri()).getCanonicalPath() : file.toString();
    }

    /** Returns whether a glob went through a hidden name that it does not itself begin to spell. */
    private static boolean isHiddenFrom(Path glob, Path match) {
        for (; glob != null && match != null; glob = glob.getParent(), match = match.getParent()) {
            if (isHidden(match.getName()) && !isHidden(glob.getName())) {
                return true;
            }
        }
        return false;
    }

    /** As for Spark's own sources: jobs give such names to what they have not finished, or leave beside their output. */
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_");
    }

    /** Returns the files. */
    public Collection<FileStatus> files() {
        return Collections.unmodifiableCollection(documents.values());
    }

    /** Returns the listing of some of the files. */
    public Listing only(Predicate<FileStatus> wanted) {
        Listing some = new Listing(hadoop, settings);
        some.documents.putAll(documents);
        some.documents.values().removeIf(wanted.negate());
        some.archives.putAll(archives);
        return some;
    }

    /** Lends all the documents on the driver. */
    public <T> T withSources(Function<List<Source>, T> action) {
        List<Sources> unpacked = new ArrayList<>();
        try {
            List<Path> files =
                    documents.values().stream().map(FileStatus::getPath).toList();
            return action.apply(run(0, files).sources(hadoop, unpacked::add));
        } finally {
            unpacked.forEach(Sources::close);
        }
    }

    /** Packs the files into runs of at most so many bytes, and smaller ones if that is needed to fill so many tasks. */
    public List<FileRun> pack(long maxBytes, int tasks, int firstOrdinal) {
        long count = documents.values().stream()
                .mapToLong(file -> countOf(file.getPath()))
                .sum();
        if (count - 1 > Integer.MAX_VALUE - firstOrdinal) {
            throw new EspalierException(
                    "The files cannot be numbered from " + firstOrdinal + ": ordinals end at " + Integer.MAX_VALUE);
        }
        long total = documents.values().stream().mapToLong(Listing::costOf).sum();
        // Whole waves of equal tasks leave no core idle at the end.
        long waves = total / tasks / maxBytes + 1;
        long target = total / (waves * tasks) + 1;
        List<FileRun> runs = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        long bytes = 0;
        int ordinal = firstOrdinal;
        for (FileStatus file : documents.values()) {
            if (!files.isEmpty() && (bytes + costOf(file) / 2 > target || bytes + costOf(file) > maxBytes)) {
                runs.add(run(ordinal, files));
                ordinal += files.stream().mapToInt(this::countOf).sum();
                files.clear();
                bytes = 0;
            }
            files.add(file.getPath());
            bytes += costOf(file);
        }
        runs.add(run(ordinal, files));
        return runs;
    }

    private FileRun run(int ordinal, List<Path> files) {
        Map<Path, Integer> packed =
                files.stream().filter(archives::containsKey).collect(Collectors.toMap(file -> file, this::countOf));
        return new FileRun(ordinal, files, packed, settings);
    }

    private int countOf(Path file) {
        return archives.getOrDefault(file, 1);
    }

    private static long costOf(FileStatus file) {
        return file.getLen() + OPEN_COST;
    }
}
