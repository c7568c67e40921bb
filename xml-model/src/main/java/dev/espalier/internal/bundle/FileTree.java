package dev.espalier.internal.bundle;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.FilterInputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.ZipFile;

/** Somewhere that keeps files by paths with forward slashes. */
@FunctionalInterface
public interface FileTree {
    /** The default file system. */
    FileTree DISK = of(FileSystems.getDefault());

    /** Returns the file at a path, if there is one. */
    Optional<Source> find(String path);

    static FileTree of(FileSystem fileSystem) {
        return path -> {
            try {
                Path file = fileSystem.getPath(path);
                return Files.isRegularFile(file) ? Optional.of(Source.of(file)) : Optional.empty();
            } catch (InvalidPathException notAFile) {
                return Optional.empty();
            }
        };
    }

    static FileTree of(Map<String, byte[]> files) {
        return path -> Optional.ofNullable(files.get(path))
                .map(bytes -> Source.of(bytes).named(path));
    }

    static FileTree of(ClassLoader loader) {
        return path -> {
            URL resource = loader.getResource(path);
            return resource == null ? Optional.empty() : Optional.of(Source.of(path, resource::openStream));
        };
    }

    /** Returns the entries of a zip file, which is open only while one is read. */
    static FileTree ofZip(Path zip, Map<String, String> entries) {
        return path -> Optional.ofNullable(entries.get(path))
                .map(entry -> Source.of(zip + "!" + path, () -> {
                    ZipFile archive = new ZipFile(zip.toFile());
                    return new FilterInputStream(archive.getInputStream(archive.getEntry(entry))) {
                        @Override
                        public void close() throws IOException {
                            archive.close();
                        }
                    };
                }));
    }

    /** Returns the names of a zip file's entries by their paths. */
    static Map<String, String> zipEntries(Path zip) {
        try (ZipFile archive = new ZipFile(zip.toFile())) {
            Map<String, String> entries = new TreeMap<>();
            archive.stream()
                    .filter(entry -> !entry.isDirectory())
                    .forEach(entry -> entries.putIfAbsent(FileAddress.normalize(entry.getName()), entry.getName()));
            return entries;
        } catch (IOException e) {
            throw EspalierException.io("read", zip, e);
        } catch (IllegalArgumentException e) {
            throw EspalierException.io("read", zip, new IOException("the name of an entry is not UTF-8", e));
        }
    }
}
