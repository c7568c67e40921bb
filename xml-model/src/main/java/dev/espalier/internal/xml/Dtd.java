package dev.espalier.internal.xml;

import dev.espalier.internal.text.FileNames;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Optional;

/**
 * The DTD that a caller gave, with its own files: all that a document's DOCTYPE and external entities can reach.
 *
 * @param main the name of the file that stands in for any external subset
 * @param files the bytes by name, which is a relative path with forward slashes
 */
public record Dtd(String main, Map<String, byte[]> files) {
    public Dtd {
        files = Map.copyOf(files);
    }

    /** Returns the name of the file that a system identifier means, as seen from another of the files. */
    public Optional<String> find(String systemId, String from) {
        try {
            String relative = new URI(null, null, from, null)
                    .resolve(new URI(null, null, systemId, null))
                    .getPath();
            if (relative != null && files.containsKey(relative)) {
                return Optional.of(relative);
            }
        } catch (URISyntaxException notAPath) {
            // It may still end in the name of one of the files.
        }
        String fileName = FileNames.lastOf(systemId);
        return files.keySet().stream()
                .filter(name -> FileNames.lastOf(name).equals(fileName))
                .sorted()
                .findFirst();
    }
}
