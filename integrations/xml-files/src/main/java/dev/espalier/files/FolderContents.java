package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.schema.HierarchicalSchema;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files of each group in a folder: one that is named after it, or the parts in a folder of its name. */
final class FolderContents {
    private static final Pattern READ = Pattern.compile("(?i)([^.].*)\\.(csv|jsonl|parquet)");
    private static final Pattern NOT_READ = Pattern.compile("(?i)([^.].*)\\.(csv\\.\\w+|xlsx|xls|ods|tsv|txt)");

    /** What Spark and Hive pass over below a table's folder, such as the files of a job that did not finish. */
    private static final Pattern HIDDEN = Pattern.compile("/[._]");

    private final Path folder;
    private final Consumer<String> warnings;
    private final Map<String, FileList.Count> listed;
    private final Map<String, List<Part>> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private FolderContents(Path folder, HierarchicalSchema schema, Consumer<String> warnings) throws IOException {
        this.folder = folder;
        this.warnings = warnings;
        this.listed = FileList.read(folder);
        schema.groups().forEach(group -> parts.put(group.name(), new ArrayList<>()));
    }

    /** Returns the files by their group's name, and fails if rows that were written are no longer there. */
    static Map<String, List<Part>> filesByGroup(Path folder, HierarchicalSchema schema, Consumer<String> warnings) {
        try (Stream<Path> entries = Files.list(folder)) {
            FolderContents contents = new FolderContents(folder, schema, warnings);
            for (Path entry : entries.sorted(contents.likeliestFirst()).toList()) {
                contents.take(entry);
            }
            contents.listed.keySet().forEach(contents::requirePresent);
            return contents.parts;
        } catch (IOException e) {
            throw EspalierException.io("read", folder, e);
        }
    }

    /** People leave copies in other formats beside a table, so the one that we wrote comes first, or else CSV. */
    private Comparator<Path> likeliestFirst() {
        return Comparator.comparing((Path entry) -> !listed.containsKey(nameOf(entry)) && !Files.isDirectory(entry))
                .thenComparing(entry -> !READ.matcher(nameOf(entry)).matches())
                .thenComparing(entry -> TableFormat.ofFile(nameOf(entry)))
                .thenComparing(Comparator.naturalOrder());
    }

    private String nameOf(Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    private void take(Path entry) throws IOException {
        String name = nameOf(entry);
        Matcher table = READ.matcher(name);
        Matcher other = NOT_READ.matcher(name);
        if (Files.isDirectory(entry)) {
            takeParts(entry, parts.get(name));
        } else if (table.matches() && !name.equals(FolderLedger.NAME)) {
            takeTable(entry, table.group(1));
        } else if (other.matches() && List.of().equals(parts.get(other.group(1)))) {
            throw new EspalierException(entry + " holds rows of the document, but build reads only CSV, JSON Lines and"
                    + " Parquet. Flatten again to one of those, or save the rows of each group as CSV under its name,"
                    + " such as " + other.group(1) + ".csv.");
        }
    }

    private void takeTable(Path file, String group) {
        List<Part> taken = parts.get(group);
        if (taken == null) {
            warnings.accept(file + " is the file of no group, so its rows are not in the document.");
        } else if (taken.isEmpty()) {
            taken.add(partOf(file));
        } else if (nameOf(taken.get(0).file()).equalsIgnoreCase(nameOf(file))) {
            throw new EspalierException(
                    "Two files hold the rows of \"" + group + "\", one of them " + file + ". Remove one.");
        } else {
            warnings.accept(file + " is not read, because " + taken.get(0).file() + " has the rows of its group.");
        }
    }

    private void takeParts(Path directory, @Nullable List<Part> taken) throws IOException {
        if (taken == null || !taken.isEmpty()) {
            return;
        }
        try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            // Part files are numbered across partitions, so their names give the order of the keys.
            files.filter(file -> READ.matcher(file.getFileName().toString()).matches() && Files.isRegularFile(file))
                    .filter(file -> !HIDDEN.matcher(nameOf(file)).find())
                    .sorted(Comparator.comparing(Path::getFileName).thenComparing(Comparator.naturalOrder()))
                    .forEach(file -> taken.add(partOf(file)));
        }
    }

    private Part partOf(Path file) {
        return Part.of(file, file, listed.getOrDefault(nameOf(file), FileList.UNCOUNTED));
    }

    private void requirePresent(String name) {
        boolean isPart = name.contains("/");
        List<Part> ofGroup =
                parts.get(isPart ? name.substring(0, name.indexOf('/')) : name.replaceFirst("\\.\\w+$", ""));
        if (ofGroup != null && (isPart ? !Files.exists(folder.resolve(name)) : ofGroup.isEmpty())) {
            throw FileList.missing(folder.resolve(name));
        }
    }
}
