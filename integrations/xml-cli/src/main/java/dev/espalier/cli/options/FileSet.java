package dev.espalier.cli.options;

import dev.espalier.EspalierException;
import java.io.File;
import java.io.IOException;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;

/** Files that are known whichever path or link names them, to keep a command's inputs apart from its outputs. */
public final class FileSet {
    private final Set<File> files;

    /** Asking for a size is several times quicker than following links, and tells most files apart. */
    private final Set<Long> sizes;

    /** Takes paths or names. They need not exist, and {@code -} is no file. */
    public FileSet(Collection<?> files) {
        this.files = files.stream()
                .filter(file -> !file.toString().equals("-"))
                .map(FileSet::canonical)
                .collect(Collectors.toSet());
        this.sizes = this.files.stream().map(File::length).collect(Collectors.toSet());
    }

    private static File canonical(Object file) {
        try {
            return new File(file.toString()).getCanonicalFile();
        } catch (IOException reportedWhenItIsOpened) {
            return new File(file.toString());
        }
    }

    public boolean contains(Object file) {
        return !files.isEmpty()
                && sizes.contains(new File(file.toString()).length())
                && files.contains(canonical(file));
    }

    /** Returns whether a file is one of these, or lies below one. */
    public boolean covers(Object file) {
        return files.stream()
                .anyMatch(folder -> (canonical(file) + File.separator).startsWith(folder + File.separator));
    }

    /** Fails if an option would have one of these files replaced or removed. */
    public void spare(String option, Collection<?> replaced) {
        for (Object file : replaced) {
            if (contains(file)) {
                throw new EspalierException(
                        option + " would overwrite " + file + ", which this command also uses. Give it another name.");
            }
        }
    }
}
