package dev.espalier.store;

import static java.util.Objects.requireNonNull;

import dev.espalier.AtomicFile;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a schema's sources out, without ever replacing a user's different file. */
final class Downloads {
    private Downloads() {}

    static List<Path> write(List<Source> sources, Path folder) {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        try {
            for (Source source : sources) {
                try (InputStream in = source.open()) {
                    Path file = folder.resolve(source.name());
                    files.put(file, requireFree(file, in.readAllBytes()));
                }
            }
            for (Map.Entry<Path, byte[]> file : files.entrySet()) {
                Path parent = requireNonNull(file.getKey().toAbsolutePath().getParent());
                if (!Files.isDirectory(parent)) {
                    Files.createDirectories(parent);
                }
                // Checked again, because a file system may take two of the names for one.
                byte[] bytes = requireFree(file.getKey(), file.getValue());
                AtomicFile.write(file.getKey(), out -> out.write(bytes));
            }
        } catch (IOException e) {
            throw EspalierException.io("write to", folder, e);
        }
        return List.copyOf(files.keySet());
    }

    private static byte[] requireFree(Path file, byte[] bytes) throws IOException {
        if (Files.exists(file) && !Arrays.equals(Files.readAllBytes(file), bytes)) {
            throw new SchemaException(file + " already exists with other content. Move it, or choose another folder.");
        }
        return bytes;
    }
}
