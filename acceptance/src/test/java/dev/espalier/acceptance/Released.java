package dev.espalier.acceptance;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What release 0.1.0 stored, and its manual, as {@code acceptance/released/write} packed them. */
public final class Released {
    private static final Path ZIP =
            Path.of(System.getProperty("espalier.released", Cli.HOME + "/acceptance/released/0.1.0.zip"));

    private Released() {}

    /** Returns the names of the folders that hold documents in every stored format. */
    static List<String> datasets() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(ZIP);
                Stream<Path> folders = Files.list(zip.getPath("/"))) {
            return folders.filter(folder -> Files.exists(folder.resolve("csv")))
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    /** Copies what one folder of the archive holds into another folder, and returns that. */
    public static Path unpack(String name, Path into) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(ZIP);
                Stream<Path> files = Files.walk(zip.getPath(name))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = into.resolve(zip.getPath(name).relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return into;
    }
}
