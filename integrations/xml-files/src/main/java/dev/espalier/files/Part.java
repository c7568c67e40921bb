package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file with rows of a group.
 *
 * @param file where it lies, which for a draft is not yet its place
 * @param written what was written to it, or {@link FileList#UNCOUNTED}
 * @param modified when it had last been changed at the time that it was found
 */
record Part(Path file, Path place, FileList.Count written, long modified) {
    static Part of(Path file, Path place, FileList.Count written) {
        return new Part(file, place, written, file.toFile().lastModified());
    }

    Source source() {
        if (!Files.exists(file)) {
            throw FileList.missing(place);
        }
        // Rows from before and after another run would make a document that never was.
        if (file.toFile().lastModified() != modified) {
            throw new EspalierException(place + " was changed while the folder was read. Try again.");
        }
        return Source.of(file).named(place.toString());
    }

    boolean isDraft() {
        return !file.equals(place);
    }

    boolean isParquet() {
        return TableFormat.ofFile(place.toString()) == TableFormat.PARQUET;
    }
}
