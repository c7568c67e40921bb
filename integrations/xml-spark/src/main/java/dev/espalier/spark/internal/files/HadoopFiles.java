package dev.espalier.spark.internal.files;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Opens the files of any Hadoop file system as sources. Thread-safe. */
public final class HadoopFiles {
    private final Configuration configuration;
    private final CompressionCodecFactory codecs;
    private final boolean hasPlainLocalFiles;

    public HadoopFiles(Configuration configuration) {
        this.configuration = configuration;
        this.codecs = new CompressionCodecFactory(configuration);
        this.hasPlainLocalFiles = configuration.get("fs.file.impl") == null;
    }

    public Configuration configuration() {
        return configuration;
    }

    /** Returns a file, which is decompressed if its name ends like that of a Hadoop codec. */
    public Source source(Path file) {
        Source stored = Source.of(nameOf(file), () -> open(file));
        // A source undoes the usual compressions by itself, and checks that they are whole.
        CompressionCodec codec =
                stored.plainName().equals(stored.name()) || file.getName().endsWith(".lz4")
                        ? codecs.getCodec(file)
                        : null;
        return codec == null ? stored : Source.of(stored.name(), () -> unpack(open(file), codec));
    }

    /**
     * Returns a file to be read whole. A local one is opened without Hadoop, unless that keeps a checksum for it: threads
     * can then share a large file, and a small one opens in a fraction of the time.
     */
    Source document(Path file) {
        if (!hasPlainLocalFiles || !"file".equals(file.toUri().getScheme())) {
            return source(file);
        }
        File local = new File(nameOf(file));
        return codecs.getCodec(file) != null || new File(local.getParent(), "." + local.getName() + ".crc").exists()
                ? source(file)
                : Source.of(local.toPath()).named(nameOf(file));
    }

    private InputStream open(Path file) throws IOException {
        return file.getFileSystem(configuration).open(file);
    }

    private static InputStream unpack(InputStream packed, CompressionCodec codec) throws IOException {
        try {
            return codec.createInputStream(packed);
        } catch (IOException | RuntimeException e) {
            packed.close();
            throw new IOException("it cannot be decompressed (" + e.getMessage() + ")", e);
        }
    }

    /** Returns a URL, or for a local file the plain path that the library would show. */
    public static String nameOf(Path file) {
        return "file".equals(file.toUri().getScheme()) ? file.toUri().getPath() : file.toString();
    }

    /** Returns a path that a user gave, with its file system and folder filled in. */
    public Path qualify(String path) {
        try {
            Path given = new Path(path);
            return given.getFileSystem(configuration).makeQualified(given);
        } catch (IOException e) {
            throw EspalierException.io("reach", path, e);
        } catch (IllegalArgumentException e) {
            throw new EspalierException(null, "\"" + path + "\" is no valid path: " + e.getMessage(), e);
        }
    }

    /** Returns a file if there is one. */
    public Optional<Source> find(Path file) {
        try {
            return file.getFileSystem(configuration).getFileStatus(file).isFile()
                    ? Optional.of(source(file))
                    : Optional.empty();
        } catch (FileNotFoundException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw EspalierException.io("read", nameOf(file), e);
        }
    }
}
