package dev.espalier.spark.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.input.Input;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;

/**
 * The ledger that keeps an append from writing a file twice. The root's rows tell which files were written, so that
 * cannot disagree with the data. Hidden lists beside them add each file's size and time, which tell if it has changed.
 *
 * @param folder where the root's rows lie
 */
record WrittenFiles(Folder folder) {
    /** The number is the version of the format. */
    private static final String LIST = "_espalier-files-1-";

    private static final System.Logger LOG = System.getLogger(WrittenFiles.class.getName());

    /** Returns an input without the files whose rows are there already. */
    Input newIn(Input input, Dataset<Row> roots, Group root) {
        Set<String> names = new HashSet<>();
        roots.select(root.findColumn(Column.Role.SOURCE).orElseThrow().name())
                .na()
                .drop()
                .distinct()
                .as(Encoders.STRING())
                .collectAsList()
                .forEach(source -> addNames(source, names));
        Set<String> stamps = stamps();
        Input fresh = input.only(file -> !names.contains(plain(HadoopFiles.nameOf(file.getPath())))
                || (!stamps.contains(stampOf(file))
                        && input.options().addsChanged(HadoopFiles.nameOf(file.getPath()))));
        LOG.log(
                System.Logger.Level.INFO,
                "Skipped {0} files that were written before",
                input.files().size() - fresh.files().size());
        return fresh;
    }

    /** An entry of an archive is named after the archive and a {@code !}. */
    private static void addNames(String source, Set<String> names) {
        names.add(plain(source));
        for (int end = source.indexOf('!'); end >= 0; end = source.indexOf('!', end + 1)) {
            names.add(plain(source.substring(0, end)));
        }
    }

    /** A file is the same one after it was compressed. */
    private static String plain(String name) {
        return Source.of(name, InputStream::nullInputStream).plainName();
    }

    private static String stampOf(FileStatus file) {
        return file.getLen() + " " + file.getModificationTime() + " "
                + URLEncoder.encode(HadoopFiles.nameOf(file.getPath()), UTF_8);
    }

    private Set<String> stamps() {
        Set<String> stamps = new HashSet<>();
        try {
            for (FileStatus list : lists()) {
                try (BufferedReader lines = new BufferedReader(
                        new InputStreamReader(folder.fileSystem().open(list.getPath()), UTF_8))) {
                    lines.lines().forEach(stamps::add);
                }
            }
            return stamps;
        } catch (IOException e) {
            throw EspalierException.io("read", folder.path(), e);
        }
    }

    private FileStatus[] lists() throws IOException {
        return folder.isEmpty()
                ? new FileStatus[0]
                : folder.fileSystem().listStatus(folder.path(), WrittenFiles::isList);
    }

    static boolean isList(Path file) {
        return file.getName().startsWith(LIST);
    }

    /** Notes the files of a run whose rows have been written. */
    void add(Input input) {
        Path list = new Path(folder.path(), LIST + UUID.randomUUID());
        try (Writer out = new OutputStreamWriter(folder.fileSystem().create(list), UTF_8)) {
            for (FileStatus file : input.files()) {
                out.write(stampOf(file) + "\n");
            }
        } catch (IOException e) {
            throw EspalierException.io("write", list, e);
        }
    }
}
