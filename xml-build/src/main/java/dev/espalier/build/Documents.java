package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.Fault;
import dev.espalier.SchemaException;
import dev.espalier.ScratchSpace;
import dev.espalier.Setting;
import dev.espalier.ValidationException;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.internal.threads.Workers;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The documents that some rows or objects make, one for each root element. Each write reads them anew.
 *
 * <p>Written as a whole, they go under the {@linkplain HierarchyBuilder.Builder#wrapper wrapper}. Without one, XML
 * needs exactly one root row, and JSON is an array if the samples were one and otherwise one value to a line.
 */
public final class Documents extends Writable {
    private final BuildPlan buildPlan;
    private final Supplier<DocumentRoots> rows;
    private final @Nullable Supplier<DocumentRoots> hopefulRows;
    private final BuildSettings settings;

    /** @param hopefulRows gives the same rows sooner if all is well, and otherwise any {@link DataException} */
    Documents(
            BuildPlan buildPlan,
            Supplier<DocumentRoots> rows,
            @Nullable Supplier<DocumentRoots> hopefulRows,
            BuildSettings settings) {
        this.hopefulRows = hopefulRows;
        this.buildPlan = buildPlan;
        this.rows = rows;
        this.settings = settings;
    }

    /**
     * Hands over the documents one by one, in the order of their keys and without a wrapper. The action may write each
     * once, before it returns. One that it does not write is checked and passed over.
     */
    public void forEach(Consumer<Document> action) {
        try (Workers workers = settings.newWorkers()) {
            forEach(rows, workers, false, document -> {
                action.accept(document);
                document.finish();
            });
        }
    }

    private void forEach(
            Supplier<DocumentRoots> source, Workers workers, boolean detaching, Consumer<Document> action) {
        DocumentRenderer renderer = new DocumentRenderer(buildPlan, settings, workers);
        boolean detaches = detaching && renderer.validator() == null && workers.exist();
        try (DocumentRoots feed = source.get()) {
            long number = 0;
            Set<String> fileNames = new HashSet<>();
            for (DocumentRoots.Root root; (root = detaches ? feed.nextDetached() : feed.next()) != null; ) {
                action.accept(new Document(renderer, root, ++number, fileNames));
                if (renderer.hasFaults()) {
                    renderer = new DocumentRenderer(buildPlan, settings, workers);
                }
            }
            feed.finish();
        }
    }

    /**
     * Writes each document to a file of its own, several at a time if there are {@linkplain HierarchyBuilder.Builder#threads
     * threads}. This is faster than {@link #forEach}, as it also reads rows only once if they are in order and the files are
     * new. If the rows turn out not to be, it deletes the files so far and starts over.
     *
     * @param files names the file of a document, as in {@code document -> folder.resolve(document.fileName())}. It is called
     *     in order, on the calling thread.
     */
    public void writeEach(Function<Document, Path> files) {
        List<Path> created = new ArrayList<>();
        try {
            if (hopefulRows != null) {
                writeEach(hopefulRows, files.andThen(file -> {
                    if (!ScratchSpace.isInDraftFolder(file) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                        throw new DataException(file + " cannot be replaced on trial.");
                    }
                    created.add(file);
                    return file;
                }));
                created.clear();
                return;
            }
        } catch (DataException perhapsOutOfOrder) {
            // The careful way, below, tells.
        } finally {
            created.forEach(file -> file.toFile().delete());
        }
        writeEach(rows, files);
    }

    /**
     * Writes each valid document to a file of its own, as {@link #writeEach} does, and sets the others aside. What is no
     * fault of one document still ends the build, such as a row without a parent.
     *
     * @return the documents that were not written, in order
     * @throws ValidationException with the faults so far, once all documents together have more than {@link
     *     HierarchyBuilder.Builder#maxFaults}
     * @throws SchemaException unless the builder {@linkplain HierarchyBuilder.Builder#validate validates}
     */
    public List<RejectedDocument> writeEachValid(Function<Document, Path> files) {
        if (settings.validators() == null) {
            throw new SchemaException(
                    "Only validation can reject documents. Turn it on" + Setting.VALIDATE.hint() + ".");
        }
        List<RejectedDocument> rejected = new ArrayList<>();
        List<Fault> faults = new ArrayList<>();
        try (Workers workers = settings.newWorkers()) {
            forEach(rows, workers, false, document -> {
                try {
                    document.writeTo(files.apply(document));
                } catch (ValidationException invalid) {
                    faults.addAll(invalid.faults());
                    if (!invalid.isComplete() || faults.size() > settings.maxFaults()) {
                        throw new ValidationException(faults.subList(0, settings.maxFaults()), false);
                    }
                    rejected.add(new RejectedDocument(document.number(), document.fileName(), invalid.faults()));
                }
            });
        }
        return rejected;
    }

    private void writeEach(Supplier<DocumentRoots> source, Function<Document, Path> files) {
        try (Workers workers = settings.newWorkers();
                DocumentFiles written = new DocumentFiles(workers)) {
            try {
                forEach(source, workers, true, document -> written.write(document, files.apply(document)));
            } finally {
                written.await();
            }
        }
    }

    @Override
    void write(Destination destination) {
        if (hopefulRows == null || !destination.canStartOver()) {
            write(rows, destination);
            return;
        }
        try {
            write(hopefulRows, destination);
        } catch (DataException perhapsOutOfOrder) {
            write(rows, destination);
        }
    }

    private void write(Supplier<DocumentRoots> source, Destination destination) {
        try (DocumentRoots feed = source.get();
                Workers workers = settings.newWorkers()) {
            new DocumentRenderer(buildPlan, settings, workers).writeAll(feed, destination);
        }
    }
}
