package dev.espalier.files;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hidden list of the files that we wrote into a folder. Only those are ever replaced, and none may be missing. */
final class FileList {
    static final String NAME = ".espalier-files";

    /**
     * What was written to a file.
     *
     * @param lastKey the {@code _id} of its last row, or 0 if it has none or version 2 listed it
     */
    record Count(long rows, long lastKey) {
        @Override
        public String toString() {
            return rows + "\t" + lastKey;
        }
    }

    /** The count of a file that is no table, or that version 1 listed. */
    static final Count UNCOUNTED = new Count(-1, 0);

    private static final String HEADER =
            "# The files that espalier wrote here, and may replace, with their rows and last keys. Version 3.";

    /** Whatever the list says, nothing outside the folder is touched: no step of a name starts with a dot. */
    private static final Pattern ENTRY = Pattern.compile(
            "(?!#)((?:[^./\\\\:\\t\\x00][^/\\\\:\\t\\x00]*+/?)++)(?:\\t(\\d{1,18})(?:\\t(\\d{1,18}))?)?");

    private FileList() {}

    /** Returns the count by each file's path from the folder, in the order in which they were put in place. */
    static Map<String, Count> read(Path folder) throws IOException {
        Map<String, Count> rows = new LinkedHashMap<>();
        if (Files.exists(folder.resolve(NAME))) {
            for (String line : Files.readAllLines(folder.resolve(NAME))) {
                Matcher entry = ENTRY.matcher(line);
                if (entry.matches()) {
                    long lastKey = entry.group(3) == null ? 0 : Long.parseLong(entry.group(3));
                    rows.put(
                            entry.group(1),
                            entry.group(2) == null ? UNCOUNTED : new Count(Long.parseLong(entry.group(2)), lastKey));
                }
            }
        }
        return rows;
    }

    static EspalierException missing(Path file) {
        return new EspalierException(file + " is missing, and its rows with it. Restore it or, to go on without them,"
                + " delete its line from the folder's " + NAME + ".");
    }

    static void write(Path folder, Map<String, Count> rows) throws IOException {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        rows.forEach((name, count) -> lines.add(count.equals(UNCOUNTED) ? name : name + "\t" + count));
        Files.write(folder.resolve(NAME), lines);
    }
}
