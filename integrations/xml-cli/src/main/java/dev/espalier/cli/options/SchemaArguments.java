package dev.espalier.cli.options;

import dev.espalier.EspalierException;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files that were named as a schema: a DTD, a saved schema, or any number of XSDs. A lone one may be in a zip, as
 * {@code schemas.zip!/main.xsd}.
 */
public record SchemaArguments(List<String> names) {

    /** Picks the schemas out of arguments that may also be documents. */
    public static SchemaArguments among(List<String> arguments) {
        return new SchemaArguments(
                arguments.stream().filter(name -> formatOf(name).isPresent()).toList());
    }

    /** A slip such as {@code --save *.xml} must not cost a file. */
    public static void save(HierarchicalSchema schema, Path file) {
        if (Files.isRegularFile(file) && file.toFile().length() > 0 && !isSaved(file.toString())) {
            throw new EspalierException(
                    file + " exists and is no saved schema, so --save does not replace it. Name another file.");
        }
        schema.save(file);
    }

    public boolean isEmpty() {
        return names.isEmpty();
    }

    public boolean isSaved() {
        return names.size() == 1 && isSaved(names.get(0));
    }

    private static boolean isSaved(String name) {
        return formatOf(name).equals(Optional.of(SchemaFiles.Format.SAVED));
    }

    private static Optional<SchemaFiles.Format> formatOf(String name) {
        try {
            return Files.isDirectory(Path.of(name))
                    ? Optional.empty()
                    : SchemaFiles.named(List.of(name)).findFormat();
        } catch (InvalidPathException globOnWindows) {
            return Optional.empty();
        }
    }

    public SchemaFiles files() {
        return SchemaFiles.named(names);
    }
}
