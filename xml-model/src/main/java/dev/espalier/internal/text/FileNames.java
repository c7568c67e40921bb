package dev.espalier.internal.text;

/** Reads names of files that users and documents give, whichever system they come from. */
public final class FileNames {
    private FileNames() {}

    /** Returns what follows the last slash or backslash of a path or URL. */
    public static String lastOf(String location) {
        return location.substring(Math.max(location.lastIndexOf('/'), location.lastIndexOf('\\')) + 1);
    }
}
