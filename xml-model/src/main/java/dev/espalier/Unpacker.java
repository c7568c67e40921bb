package dev.espalier;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Opens the compressions and archives that the JDK cannot. The module {@code xml-archives} provides one, and {@link
 * Source} and {@link Sources} find it with a {@link java.util.ServiceLoader}. It must be thread-safe.
 */
public interface Unpacker {
    /** Takes a file of an archive. */
    @FunctionalInterface
    interface Entries {
        /** Reads as much as it needs of the content, which it leaves open. */
        void accept(String name, InputStream content) throws IOException;
    }

    /** Returns the content of a compressed stream. Reading it fails if the stream is cut short or damaged. */
    InputStream decompress(InputStream compressed) throws IOException;

    /** Passes on the files of a tar archive in the order in which they are stored, and fails unless it is whole. */
    void readTar(InputStream archive, Entries entries) throws IOException;

    /** Does the same for a 7z archive, which cannot be read as a stream. */
    void read7z(Path archive, Entries entries) throws IOException;
}
