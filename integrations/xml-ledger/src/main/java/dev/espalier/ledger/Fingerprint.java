package dev.espalier.ledger;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a ledger knows a source by.
 *
 * @param location a file's absolute path, and for anything else its name
 * @param sha256 the hash of its content once that is decompressed, after the path of its documents if it has one
 */
public record Fingerprint(String name, String location, String sha256) {
    private static final Set<String> NAMES_OF_THE_NAMELESS = Set.of("stream", "bytes", "string", "stdin");
    private static final List<String> COMPRESSIONS = List.of("gz", "bz2", "xz", "zst");
    private static final Pattern COMPRESSED = Pattern.compile("(?i)\\.(" + String.join("|", COMPRESSIONS) + ")$");

    /** Reads a source. One that cannot be read gets the hash of what could be; flattening it will say what is wrong. */
    public static Fingerprint of(Source source) {
        MessageDigest digest = newDigest();
        // Another path takes other documents from the same bytes.
        source.framing().documentPath().ifPresent(path -> digest.update(path.getBytes(StandardCharsets.UTF_8)));
        try (InputStream in = source.open()) {
            in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        } catch (IOException | EspalierException reportedWhenItIsFlattened) {
            digest.update((byte) 0);
        }
        return new Fingerprint(
                source.name(), locate(source.name()), HexFormat.of().formatHex(digest.digest()));
    }

    /** Returns the hash of a location, for a ledger that cannot index text of any length. */
    public static String sha256Of(String location) {
        return HexFormat.of().formatHex(newDigest().digest(location.getBytes(StandardCharsets.UTF_8)));
    }

    /** Returns where a name points, so that {@code a.xml} and {@code ./a.xml} are one source. */
    private static String locate(String name) {
        // An entry of an archive is named after the archive.
        int end = name.contains("!") && !new File(name).exists() ? name.indexOf('!') : name.length();
        try {
            Path file = Path.of(name.substring(0, end));
            return Files.isRegularFile(file) ? file.toRealPath() + name.substring(end) : name;
        } catch (IOException | InvalidPathException noFile) {
            return name;
        }
    }

    /** Returns whether a name, as it was given or as it points now, stands for this source. */
    public boolean isNamed(String given) {
        return name.equals(given) || location.equals(locate(given));
    }

    /** Returns the locations that an earlier version can have had: this one, with any compression or none. */
    public List<String> earlierLocations() {
        if (NAMES_OF_THE_NAMELESS.contains(name) || name.startsWith("/dev/")) {
            return List.of();
        }
        String plain = plainLocation();
        return Stream.concat(Stream.of(location, plain), COMPRESSIONS.stream().map(suffix -> plain + "." + suffix))
                .distinct()
                .toList();
    }

    /** Returns whether an earlier source is this one, perhaps before it was moved, compressed or put into an archive. */
    boolean continues(Fingerprint earlier) {
        if (!sha256.equals(earlier.sha256)) {
            return false;
        }
        if (plainLocation().equals(earlier.plainLocation()) || plain(name).equals(plain(earlier.name))) {
            return true;
        }
        return file().isFile()
                && fileName().equals(earlier.fileName())
                && (!earlier.file().exists() || isInArchive() != earlier.isInArchive());
    }

    /** Returns the location without the ending of a compression. */
    String plainLocation() {
        return plain(location);
    }

    private static String plain(String name) {
        return COMPRESSED.matcher(name).replaceFirst("");
    }

    private boolean isInArchive() {
        return location.contains("!") && !new File(location).exists();
    }

    /** Returns the file that holds it. */
    private File file() {
        return new File(isInArchive() ? location.substring(0, location.indexOf('!')) : location);
    }

    private String fileName() {
        return plain(new File(location.substring(location.lastIndexOf('!') + 1)).getName());
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every Java has SHA-256", e);
        }
    }
}
