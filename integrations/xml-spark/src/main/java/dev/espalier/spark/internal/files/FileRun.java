package dev.espalier.spark.internal.files;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.schema.DocumentKinds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Files that follow each other in a listing: the work of one task.
 *
 * @param firstOrdinal the place of the first document in the listing, from which the keys of its rows derive
 * @param archives those of the files that are archives, with the number of documents in each
 */
public record FileRun(int firstOrdinal, List<Path> files, Map<Path, Integer> archives, Settings settings)
        implements InputPartition {
    public FileRun {
        files = List.copyOf(files);
        archives = Map.copyOf(archives);
    }

    /** Returns the documents, which can be read until the current task ends. */
    public List<Source> sources(HadoopFiles hadoop) {
        return sources(
                        hadoop,
                        unpacked -> TaskContext.get()
                                .addTaskCompletionListener((TaskCompletionListener) task -> unpacked.close()))
                .stream()
                // A file of another kind becomes an empty one, so that the files after it keep their keys.
                .map(source -> DocumentKinds.pick(source, settings)
                        .orElseGet(() -> Source.of(new byte[0]).named(source.name())))
                .toList();
    }

    /** @param closer gets each archive that is unpacked, to close it once its documents are read */
    List<Source> sources(HadoopFiles hadoop, Consumer<Sources> closer) {
        List<Source> documents = new ArrayList<>();
        for (Path file : files) {
            Integer expected = archives.get(file);
            if (expected == null) {
                documents.add(hadoop.document(file));
                continue;
            }
            Sources unpacked = unpack(hadoop.source(file), settings);
            closer.accept(unpacked);
            // More documents than were counted would take the keys of another task's.
            if (unpacked.list().size() != expected) {
                throw new EspalierException(
                        HadoopFiles.nameOf(file) + " has changed since it was listed. Load it again.");
            }
            documents.addAll(unpacked.list());
        }
        return documents;
    }

    static Sources unpack(Source archive, Settings settings) {
        return Sources.in(List.of(archive), settings.applyTo(ReadLimits.DEFAULT), settings.temporaryFolder());
    }
}
