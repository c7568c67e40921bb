package dev.espalier;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.espalier.internal.text.Messages;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The documents that some files, folders, globs and zip archives hold, in a stable order. Close it once they are read.
 *
 * <p>A folder gives the documents at any depth below it, and an archive its entries, sorted by name. There, a document
 * is a file that ends in {@code .xml}, {@code .json}, {@code .jsonl}, {@code .ndjson} or {@code .gz}, or whose content
 * starts with a tag and is no schema or stylesheet. Hidden files are left out; other files are {@link #passedOver()}.
 * A file counts once, however many patterns or links lead to it.
 */
public final class Sources implements AutoCloseable {
    private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[{]");
    private static final Pattern DOCUMENT = Pattern.compile("(?i)\\.(xml|json|jsonl|ndjson|gz)$");
    private static final Pattern NO_DOCUMENT =
            Pattern.compile("(?i)(\\.(xsd|dtd|ent|mod|xslt?|html?|md)|espalier-schema\\.json)$");
    private static final Pattern STARTS_WITH_TAG = Pattern.compile("[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*+<");
    private static final int HEAD_BYTES = 256;

    private final List<Source> found = new ArrayList<>();
    private final List<String> passedOver = new ArrayList<>();
    private final Set<Object> seen = new HashSet<>();
    private final Archives archives = new Archives();
    private final ScratchSpace copies;
    private int repeats;

    private Sources(Path temporaryFolder) {
        copies = ScratchSpace.in(temporaryFolder);
    }

    /**
     * Finds the documents. A pattern is a file, a folder, or a glob such as {@code in/**.xml}.
     *
     * @throws EspalierException if a pattern gives no document
     */
    public static Sources find(List<String> patterns) {
        return filled(ScratchSpace.defaultFolder(), sources -> patterns.forEach(sources::addPattern));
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
                temporaryFolder,
                sources -> documents.forEach(
                        document -> sources.found.add(document.isRepeatable() ? document : sources.copy(document))));
    }

    private Source copy(Source once) {
        try (InputStream in = once.open()) {
            Path copy = copies.newFile();
            // Files.copy would make the file anew, and others could then read it.
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return Source.of(copy).named(once.name());
        } catch (IOException e) {
            throw EspalierException.io("make a temporary copy of", once, e);
        }
    }

    private static Sources filled(Path temporaryFolder, Consumer<Sources> filling) {
        Sources sources = new Sources(temporaryFolder);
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
                .filter(path ->
                        matcher.matches(folder.relativize(path)) && !(rest.contains("**") && Files.isDirectory(path)))
                .toList();
    }

    private static List<Path> below(Path folder, int depth) throws IOException {
        List<Path> paths = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
                if (isHidden(folder.relativize(path).toString())) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                return path.equals(folder) ? FileVisitResult.CONTINUE : visitFile(path, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
                if (!isHidden(folder.relativize(path).toString())) {
                    paths.add(path);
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
        paths.sort(Comparator.comparing(Path::toString));
        return paths;
    }

    private static boolean isHidden(String relativeName) {
        String name = "/" + relativeName.replace(File.separatorChar, '/').replaceAll("(^|/)\\.\\.?(?=/)", "");
        return name.contains("/.") || name.contains("/__MACOSX/");
    }

    private void add(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            for (Path file : below(path, Integer.MAX_VALUE)) {
                if (Files.isDirectory(file)) {
                    continue;
                }
                if (isArchive(file) || isDocument(Source.of(file))) {
                    addFile(file);
                } else {
                    passedOver.add(file.toString());
                }
            }
        } else if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        } else {
            addFile(path);
        }
    }

    private void addFile(Path file) throws IOException {
        if (Files.exists(file) && !seen.add(identityOf(file))) {
            repeats++;
        } else if (isArchive(file)) {
            addArchive(file);
        } else {
            found.add(Source.of(file));
        }
    }

    private static Object identityOf(Path file) throws IOException {
        BasicFileAttributes stored = Files.readAttributes(file, BasicFileAttributes.class);
        // Some network file systems give several files one key.
        return stored.fileKey() == null
                ? file.toRealPath()
                : List.of(stored.fileKey(), stored.size(), stored.lastModifiedTime());
    }

    private static boolean isArchive(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".zip") && Files.isRegularFile(file);
    }

    private void addArchive(Path zip) {
        try {
            archives.entries(zip).stream()
                    .filter(entry -> !isHidden(entry))
                    .forEach(entry -> addIfDocument(archives.source(zip, entry)));
        } catch (IOException e) {
            // It fails in its turn, like any other bad file, so that a run can be told to skip it.
            found.add(Source.of(zip.toString(), () -> {
                throw e;
            }));
        }
    }

    private void addIfDocument(Source source) {
        if (isDocument(source)) {
            found.add(source);
        } else {
            passedOver.add(source.name());
        }
    }

    /** Returns whether a file that was found in a folder counts as a document, for those who list folders themselves. */
    public static boolean isDocument(Source source) {
        return !NO_DOCUMENT.matcher(source.name()).find()
                && (DOCUMENT.matcher(source.name()).find() || startsWithTag(source));
    }

    private static boolean startsWithTag(Source source) {
        if (!source.isRepeatable()) {
            return false;
        }
        try (InputStream in = source.open()) {
            return STARTS_WITH_TAG
                    .matcher(new String(in.readNBytes(HEAD_BYTES), ISO_8859_1))
                    .lookingAt();
        } catch (IOException e) {
            // It may be a document, so let the run report it.
            return true;
        }
    }

    @Override
    public void close() {
        copies.close();
        archives.close();
    }
}
