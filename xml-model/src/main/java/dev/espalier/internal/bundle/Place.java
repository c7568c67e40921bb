package dev.espalier.internal.bundle;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a file is, or would be. */
public record Place(Shelf shelf, String path) {
    public Place {
        path = normalize(path);
    }

    public static Place of(Path file) {
        boolean onDisk = file.getFileSystem().equals(FileSystems.getDefault());
        return new Place(
                onDisk ? Shelf.DISK : Shelf.of(file.getFileSystem()),
                file.toAbsolutePath().toString());
    }

    /** Returns the place that a location in this file means, unless it is on a network. */
    Optional<Place> resolve(String location) {
        return Locations.localPath(location)
                .map(local -> new Place(shelf, Locations.isRelative(local) ? folderOf(path) + local : local));
    }

    /** Returns the place in this file's folder that has the name which a location ends in. */
    Place beside(String location) {
        return new Place(shelf, folderOf(path) + nameOf(Locations.decode(location.replaceFirst("[?#].*", ""))));
    }

    /** Returns whether this is in the folder of another file, or below it, and in no hidden file or folder there. */
    public boolean isUnder(Place file) {
        String folder = folderOf(file.path);
        return shelf.equals(file.shelf)
                && path.startsWith(folder)
                && !("/" + path.substring(folder.length())).contains("/.");
    }

    static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    static String nameOf(String location) {
        return location.substring(Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1);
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
        return other instanceof Place place && shelf.equals(place.shelf) && path.equals(place.path);
    }

    @Override
    public int hashCode() {
        return path.hashCode();
    }
}
