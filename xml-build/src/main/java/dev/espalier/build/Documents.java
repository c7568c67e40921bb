package dev.espalier.build;

import dev.espalier.DataException;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.xml.DocumentValidator;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The documents that some rows or objects make, one for each root element. Each write reads them anew.
 *
 * <p>Written as a whole, they go under the {@linkplain HierarchyBuilder.Builder#wrapper wrapper}. Without one, XML
 * needs exactly one root row, and JSON is an array if the samples were one and otherwise one value to a line.
 */
public final class Documents extends Writable {
    /** Starts to read the rows. It may give the validator, if there is one, the faults that it finds itself. */
    @FunctionalInterface
    interface Opener {
        DocumentRoots open(@Nullable DocumentValidator validator);
    }

    private final BuildPlan blueprint;
    private final Opener rows;
    private final @Nullable Opener hopefulRows;
    private final BuildSettings settings;

    /** @param hopefulRows gives the same rows sooner if all is well, and otherwise any {@link DataException} */
    Documents(BuildPlan blueprint, Opener rows, @Nullable Opener hopefulRows, BuildSettings settings) {
        this.hopefulRows = hopefulRows;
        this.blueprint = blueprint;
        this.rows = rows;
        this.settings = settings;
    }

    /**
     * Hands over the documents one by one, in the order of their keys and without a wrapper. The action may write each
     * once, before it returns. One that it does not write is checked and passed over.
     */
    public void forEach(Consumer<Document> action) {
        DocumentValidator validator = settings.newValidator();
        try (DocumentRoots feed = rows.open(validator);
                Workers workers = settings.newWorkers()) {
            long number = 0;
            Set<String> fileNames = new HashSet<>();
            for (DocumentRoots.Root root; (root = feed.next()) != null; ) {
                Document document = new Document(
                        new DocumentRenderer(blueprint, settings, workers, validator), root, ++number, fileNames);
                action.accept(document);
                document.finish();
            }
            feed.finish();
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

    private void write(Opener source, Destination destination) {
        DocumentValidator validator = settings.newValidator();
        try (DocumentRoots feed = source.open(validator);
                Workers workers = settings.newWorkers()) {
            new DocumentRenderer(blueprint, settings, workers, validator).writeAll(feed, destination);
        }
    }
}
