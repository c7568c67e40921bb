package dev.espalier.jdbc.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Set;

/**
 * What the ledger knows a source by.
 *
 * @param location a file's absolute path, and for anything else its name
 * @param sha256 the hash of its content
 */
public record Fingerprint(String name, String location, String sha256) {
    private static final Set<String> NAMES_OF_THE_NAMELESS = Set.of("stream", "bytes", "string", "stdin");

    /** Reads a source. One that cannot be read gets the hash of what could be; flattening it will say what is wrong. */
    public static Fingerprint of(Source source) {
        MessageDigest digest = newDigest();
        try (InputStream in = source.open()) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException | EspalierException reportedWhenItIsFlattened) {
            digest.update((byte) 0);
        }
        return new Fingerprint(
                source.name(), locate(source.name()), HexFormat.of().formatHex(digest.digest()));
    }

    /** Returns where a name points, so that {@code a.xml} and {@code ./a.xml} are one source. */
    static String locate(String name) {
        // An entry of an archive is named after the archive.
        int end = name.contains("!") && !new File(name).exists() ? name.indexOf('!') : name.length();
        try {
            Path file = Path.of(name.substring(0, end));
            return Files.isRegularFile(file) ? file.toRealPath() + name.substring(end) : name;
        } catch (IOException | InvalidPathException noFile) {
            return name;
        }
    }

    /** Returns whether its name tells it from other documents. */
    boolean isNamed() {
        return !NAMES_OF_THE_NAMELESS.contains(name) && !name.startsWith("/dev/");
    }

    /** Returns whether an earlier source with the same content is this one, or is this file before it was moved. */
    boolean continues(Fingerprint earlier) {
        File now = new File(location);
        File before = new File(earlier.location);
        return location.equals(earlier.location)
                || name.equals(earlier.name)
                || (now.isFile() && now.getName().equals(before.getName()) && !before.exists());
    }

    String locationSha256() {
        return HexFormat.of().formatHex(newDigest().digest(location.getBytes(UTF_8)));
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every Java has SHA-256", e);
        }
    }
}
