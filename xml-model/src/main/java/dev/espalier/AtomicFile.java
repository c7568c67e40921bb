package dev.espalier;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;

/**
 * Writes a file whole or not at all. The content goes to a hidden file beside it, which takes its place only when
 * complete, so a failure leaves no partial file and does not touch an existing one. A replaced file keeps its
 * permissions, a symbolic link is followed, and a device or pipe is written directly.
 */
public final class AtomicFile {
    /** Produces the bytes of a file. */
    @FunctionalInterface
    public interface Content {
        /** Writes everything to an unbuffered stream, which it may close. */
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /**
     * Writes a file. Unchecked exceptions of the content pass through.
     *
     * @throws EspalierException if the file cannot be written
     */
    public static void write(Path file, Content content) {
        try {
            if (ScratchSpace.isInDraftFolder(file)) {
                writeInPlace(file, content);
            } else if (Files.isDirectory(file)) {
                throw new IOException("it is a folder; name a file");
            } else if (isStream(file)) {
                try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                    content.writeTo(out);
                }
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
            }
        } catch (IOException e) {
            throw EspalierException.io("write", file, e);
        }
    }

    /** Returns whether a file is a device or a pipe, so that what is written to it cannot be taken back. */
    public static boolean isStream(Path file) {
        // Standard output may be redirected to a regular file, which is not ours to replace.
        return file.startsWith("/dev/stdout")
                || file.startsWith("/dev/fd")
                || (Files.exists(file) && !Files.isRegularFile(file));
    }

    private static void writeInPlace(Path file, Content content) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            content.writeTo(out);
        } catch (IOException | RuntimeException | Error e) {
            Files.deleteIfExists(file);
            throw e;
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        boolean exists = Files.exists(file);
        if (exists && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        try (ScratchSpace beside = ScratchSpace.in(requireNonNull(file.getParent()))) {
            Path draft = beside.newDraftName();
            try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
                if (exists && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                }
                content.writeTo(out);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }
}
