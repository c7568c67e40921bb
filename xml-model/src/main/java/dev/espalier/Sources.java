package dev.espalier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.espalier.internal.text.Messages;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The documents that some files, folders, globs and archives hold, in a stable order. Close it once they are read.
 *
 * <p>A folder gives the documents at any depth below it, and an archive its entries, sorted by name. There, a document
 * is a file that ends in {@code .xml}, {@code .json}, {@code .jsonl} or {@code .ndjson}, is compressed, or whose content
 * starts with a tag and is no schema or stylesheet. Hidden files are left out; other files are {@link #passedOver()}.
 * A file counts once, however many patterns or links lead to it.
 *
 * <p>Archives may lie in folders and in one another. Any but zip needs the module {@code xml-archives}, and is unpacked
 * into temporary files. An archive that cannot be opened is listed as one source, which fails when it is read.
 */
public final class Sources implements AutoCloseable {
    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[{]");
    private static final Set<String> DOCUMENT = Set.of("xml", "json", "jsonl", "ndjson");

    /** Schemas and the like, and formats that are zip files only within. */
    private static final Pattern NO_DOCUMENT =
            Pattern.compile("xsd|dtd|ent|mod|xslt?|html?|md|xls[xmb]|doc[xm]|ppt[xm]|od[tspg]|epub|[jwe]ar");

    /** A step of a path that starts with a dot, other than {@code ./} and {@code ../}, or what macOS adds to a zip. */
    private static final Pattern HIDDEN_STEP = Pattern.compile("/(\\.(?!\\.?/)|__MACOSX/)");

    private static final Pattern STARTS_WITH_TAG = Pattern.compile("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*+<");
    private static final int HEAD_BYTES = 256;

    private final List<Source> found = new ArrayList<>();
    private final List<String> passedOver = new ArrayList<>();
    private final Set<Object> seen = new HashSet<>();
    private final Archives archives;
    private final ScratchSpace copies;
    private int repeats;

    private Sources(ReadLimits limits, Path temporaryFolder) {
        copies = ScratchSpace.in(temporaryFolder);
        archives = new Archives(limits, copies);
    }

    /**
     * Finds the documents. A pattern is a file, a folder, or a glob such as {@code in/**.xml}.
     *
     * @throws EspalierException if a pattern gives no document
     */
    public static Sources find(List<String> patterns) {
        return find(patterns, ReadLimits.DEFAULT, ScratchSpace.defaultFolder());
    }

    /** As {@link #find(List)}, with the limits on what archives unpack to and the folder for it. */
    public static Sources find(List<String> patterns, ReadLimits limits, Path temporaryFolder) {
        return filled(limits, temporaryFolder, sources -> patterns.forEach(sources::addPattern));
    }

    /** Returns the documents of some sources: those in each archive, and any other source itself. */
    public static Sources in(List<Source> given, ReadLimits limits, Path temporaryFolder) {
        return filled(limits, temporaryFolder, sources -> given.forEach(sources::addAny));
    }

    private void addAny(Source source) {
        if (source.isRepeatable()) {
            add(source, holdsArchive(source));
            return;
        }
        try {
            InputStream in = copies.closing(new BufferedInputStream(source.openStored()));
            in.mark(Integer.MAX_VALUE);
            boolean isArchive = holdsArchive(Source.of(in));
            in.reset();
            in.mark(0);
            add(Source.of(in).named(source.name()), isArchive);
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }

    /**
     * Returns the same documents, so that each can be opened again. A stream or a pipe is read now, into a temporary
     * file that closing deletes.
     */
    public static Sources repeatable(List<Source> documents) {
        return repeatable(documents, ScratchSpace.defaultFolder());
    }

    /** As {@link #repeatable(List)}, with the copies in a folder of your choice. */
    public static Sources repeatable(List<Source> documents, Path temporaryFolder) {
        return filled(
                ReadLimits.DEFAULT,
                temporaryFolder,
                sources -> documents.forEach(
                        document -> sources.found.add(document.isRepeatable() ? document : sources.copy(document))));
    }

    private Source copy(Source once) {
        try (InputStream in = once.open()) {
            // A folder of its own, since a document may read the DTD beside it.
            Path copy = copies.newFolder().resolve("copy");
            Files.copy(in, copy);
            return once.copiedTo(Source.of(copy));
        } catch (IOException e) {
            throw EspalierException.io("make a temporary copy of", once, e);
        }
    }

    private static Sources filled(ReadLimits limits, Path temporaryFolder, Consumer<Sources> filling) {
        Sources sources = new Sources(limits, temporaryFolder);
        try {
            filling.accept(sources);
            return sources;
        } catch (RuntimeException e) {
            sources.close();
            throw e;
        }
    }

    /** As {@link #find(List)}. */
    public static Sources find(String... patterns) {
        return find(List.of(patterns));
    }

    /** Returns the documents, in the order of the patterns. */
    public List<Source> list() {
        return List.copyOf(found);
    }

    /** Returns the names of the files in folders and archives that do not look like documents. */
    public List<String> passedOver() {
        return List.copyOf(passedOver);
    }

    private void addPattern(String pattern) {
        int before = found.size() + repeats;
        try {
            if (pattern.isEmpty()) {
                throw new NoSuchFileException(pattern);
            }
            if (GLOB_CHARACTER.matcher(pattern).find() && !new File(pattern).exists()) {
                for (Path match : matches(pattern)) {
                    add(match);
                }
            } else {
                add(Path.of(pattern));
            }
        } catch (IOException e) {
            throw EspalierException.io("read", pattern, e);
        } catch (IllegalArgumentException e) {
            throw new EspalierException(
                    null, Messages.quote(pattern) + " is no valid path or glob: " + e.getMessage(), e);
        }
        if (found.size() + repeats == before) {
            throw new EspalierException(
                    "No document matches " + pattern + ". Check the spelling and the working directory.");
        }
    }

    private static List<Path> matches(String pattern) throws IOException {
        String glob = pattern.replace(File.separatorChar, '/');
        Matcher special = GLOB_CHARACTER.matcher(glob);
        int fixed = special.find() ? glob.lastIndexOf('/', special.start()) + 1 : 0;
        Path folder = Path.of(glob.substring(0, fixed));
        String rest = glob.substring(fixed);
        // As in a shell, "**/" also stands for no folder at all. Groups cannot nest, so it may not be in one.
        var matcher = folder.getFileSystem().getPathMatcher("glob:" + rest.replaceAll("\\*\\*/(?![^{]*})", "{**/,}"));
        int depth = rest.contains("**")
                ? Integer.MAX_VALUE
                : 1 + (int) rest.chars().filter(c -> c == '/').count();
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        return below(folder, depth).stream()
                .map(Listed::path)
                .filter(path ->
                        matcher.matches(folder.relativize(path)) && !(rest.contains("**") && Files.isDirectory(path)))
                .toList();
    }

    /** What a walk has learnt of a file, which would take as long again to ask for. */
    private record Listed(Path path, BasicFileAttributes stored) {
        Source source() {
            return Source.of(path, stored.isOther());
        }

        Object identity() throws IOException {
            // Some network file systems give several files one key.
            return stored.fileKey() == null
                    ? path.toRealPath()
                    : List.of(stored.fileKey(), stored.size(), stored.lastModifiedTime());
        }
    }

    private static List<Listed> below(Path folder, int depth) throws IOException {
        List<Listed> listed = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes stored) {
                if (path.equals(folder)) {
                    return FileVisitResult.CONTINUE;
                }
                return isHidden(path.getFileName() + "/") ? FileVisitResult.SKIP_SUBTREE : visitFile(path, stored);
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes stored) {
                if (!path.getFileName().toString().startsWith(".")) {
                    listed.add(new Listed(path, stored));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException failure) {
                // A link back to a folder above it leads to nothing new.
                if (failure instanceof FileSystemLoopException
                        || isHidden(folder.relativize(path).toString())) {
                    return FileVisitResult.CONTINUE;
                }
                throw EspalierException.io("list", path, failure);
            }
        });
        listed.sort(Comparator.comparing(each -> each.path().toString()));
        return listed;
    }

    static boolean isHidden(String relativeName) {
        String name = "/" + relativeName.replace(File.separatorChar, '/');
        return HIDDEN_STEP.matcher(name).find();
    }

    private void add(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        Listed given = new Listed(path, Files.readAttributes(path, BasicFileAttributes.class));
        if (!given.stored().isDirectory()) {
            addFile(given, source -> source.isRepeatable() && holdsArchive(source));
            return;
        }
        for (Listed file : below(path, Integer.MAX_VALUE)) {
            if (file.stored().isDirectory()) {
                continue;
            }
            if (isDocument(file.source())) {
                addFile(file, Sources::isArchive);
            } else {
                passedOver.add(file.path().toString());
            }
        }
    }

    private void addFile(Listed file, Predicate<Source> isArchive) throws IOException {
        // Links are followed, so one that is still a link leads nowhere, which reading it will report.
        if (file.stored().isSymbolicLink() || seen.add(file.identity())) {
            Source source = file.source();
            add(source, isArchive.test(source));
        } else {
            repeats++;
        }
    }

    private void add(Source source, boolean isArchive) {
        if (!isArchive) {
            found.add(source);
            return;
        }
        for (Source file : archives.filesOf(source)) {
            if (isDocument(file)) {
                found.add(file);
            } else {
                passedOver.add(file.name());
            }
        }
    }

    /**
     * Returns whether a file that was found in a folder is an archive, for those who list folders themselves. To spare
     * opening each file twice, one that is named as a document is taken for one.
     */
    public static boolean isArchive(Source source) {
        return source.isRepeatable()
                && !DOCUMENT.contains(endingOf(source.plainName()))
                && !isNoDocument(source.plainName())
                && holdsArchive(source);
    }

    private static boolean holdsArchive(Source source) {
        try {
            Packing.Opened opened = Packing.contentOf(source);
            opened.in().close();
            return opened.packing().isArchive();
        } catch (IOException reportedWhenItIsRead) {
            return false;
        }
    }

    /** Returns whether a file that was found in a folder counts, as a document or an archive. */
    public static boolean isDocument(Source source) {
        return !isNoDocument(source.plainName())
                && (DOCUMENT.contains(endingOf(source.name()))
                        || Packing.NAME.matcher(source.name()).find()
                        || isPackedOrStartsWithTag(source));
    }

    private static boolean isNoDocument(String name) {
        return NO_DOCUMENT.matcher(endingOf(name)).matches()
                || name.endsWith("espalier-schema.json")
                || name.endsWith("espalier-ledger.jsonl");
    }

    private static String endingOf(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    private static boolean isPackedOrStartsWithTag(Source source) {
        if (!source.isRepeatable()) {
            return false;
        }
        try (InputStream in = source.openStored()) {
            Packing.Opened opened = Packing.peek(in, true);
            return opened.packing().isCompression()
                    || opened.packing().isArchive()
                    || STARTS_WITH_TAG
                            .matcher(new String(opened.in().readNBytes(HEAD_BYTES), ISO_8859_1))
                            .lookingAt();
        } catch (IOException | LimitException e) {
            // It may be a document, so let the run report it.
            return true;
        }
    }

    @Override
    public void close() {
        try (copies) {
            archives.close();
        }
    }
}
