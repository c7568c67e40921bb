package dev.espalier.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import dev.espalier.internal.text.FileNames;
import java.net.URLDecoder;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a schema file is, or would be. One file names another by a location: a URL, or a path as people type it. */
public record FileAddress(FileTree tree, String path) {
    /** A scheme, which a drive letter is not, or a host. */
    private static final Pattern REMOTE = Pattern.compile("[A-Za-z][\\w+.-]+:|[/\\\\]{2}");

    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z]:");
    private static final Pattern LOCAL_URL = Pattern.compile("(?i)file:(//(localhost)?)?(/(?=[a-z]:)|(?=/[^/\\\\]))");

    public FileAddress {
        path = normalize(path);
    }

    public static FileAddress of(Path file) {
        boolean onDisk = file.getFileSystem().equals(FileSystems.getDefault());
        return new FileAddress(
                onDisk ? FileTree.DISK : FileTree.of(file.getFileSystem()),
                file.toAbsolutePath().toString());
    }

    /** Returns the file, if there is one. */
    Optional<Source> source() {
        return tree.find(path);
    }

    /** Returns the place that a location in this file means, unless it is on a network. */
    Optional<FileAddress> resolve(String location) {
        return localPath(location)
                .map(local -> new FileAddress(tree, isRelative(local) ? folderOf(path) + local : local));
    }

    /** Returns the place in this file's folder that has the name which a location ends in. */
    FileAddress beside(String location) {
        return new FileAddress(tree, folderOf(path) + FileNames.lastOf(decode(location.replaceFirst("[?#].*", ""))));
    }

    /** Returns whether this is in the folder of another file, or below it, and in no hidden file or folder there. */
    public boolean isUnder(FileAddress file) {
        String folder = folderOf(file.path);
        return tree.equals(file.tree)
                && path.startsWith(folder)
                && !("/" + path.substring(folder.length())).contains("/.");
    }

    /** Returns the path that a location means, unless it is on a network. */
    private static Optional<String> localPath(String location) {
        Matcher url = LOCAL_URL.matcher(location);
        String path = decode(url.lookingAt() ? location.substring(url.end()) : location);
        return REMOTE.matcher(path).lookingAt() ? Optional.empty() : Optional.of(path);
    }

    static boolean isRelative(String location) {
        return !REMOTE.matcher(location).lookingAt()
                && !ABSOLUTE.matcher(location).lookingAt();
    }

    static String decode(String location) {
        try {
            return URLDecoder.decode(location.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return location;
        }
    }

    static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    public static String normalize(String path) {
        String slashed = path.replace('\\', '/');
        Deque<String> steps = new ArrayDeque<>();
        for (String step : slashed.split("/", -1)) {
            if (step.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
                steps.removeLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        String start = slashed.startsWith("//") ? "//" : slashed.startsWith("/") ? "/" : "";
        return start + String.join("/", steps) + (slashed.endsWith("/") && !steps.isEmpty() ? "/" : "");
    }

    // Written out because linking a record's own equals and hashCode takes a tenth of a cold import.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileAddress place && tree.equals(place.tree) && path.equals(place.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}
