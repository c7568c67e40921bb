package dev.espalier.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.ValidationException;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.internal.text.FileNames;
import dev.espalier.internal.threads.Workers;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The document of one root row, lent by {@link Documents#forEach}. It can be written once. */
public final class Document extends Writable {
    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.[a-z]+(\\.(gz|bz2|xz|zst))?$");
    private static final Pattern UNSAFE = Pattern.compile("^\\.|[^\\p{L}\\p{M}\\p{Nd} ._-]");

    private enum State {
        WAITING,
        BEGUN,
        WRITTEN
    }

    private final DocumentRenderer rendering;
    private final DocumentRoots.Root root;
    private final long number;
    private final Set<String> takenNames;
    private @Nullable String fileName;
    private State state = State.WAITING;

    Document(DocumentRenderer rendering, DocumentRoots.Root root, long number, Set<String> takenNames) {
        this.takenNames = takenNames;
        this.rendering = rendering;
        this.root = root;
        this.number = number;
    }

    /** Returns its position among the documents, from 1. */
    public long number() {
        return number;
    }

    /** Returns the root row's {@code _source}: the file or message that it was flattened from, or the name that a mapping gives it. */
    public Optional<String> source() {
        return Optional.ofNullable(root.source());
    }

    /**
     * Returns a name for its file, made from its {@link #source()}. It is safe to use, whatever the data, and no earlier
     * document has been given it.
     */
    public String fileName() {
        if (fileName == null) {
            String stem = source().map(Document::stemOf).orElse("document");
            while (!takenNames.add(stem.toLowerCase(Locale.ROOT))) {
                stem += "-" + number;
            }
            fileName = stem + (rendering.settings().format() == DocumentFormat.JSON ? ".json" : ".xml");
        }
        return fileName;
    }

    private static String stemOf(String source) {
        String name = FileNames.lastOf(source);
        String stem = UNSAFE.matcher(EXTENSION.matcher(name).replaceFirst("")).replaceAll("_");
        return stem.isEmpty() || stem.getBytes(UTF_8).length > 200 ? "document" : stem;
    }

    @Override
    void write(Destination destination) {
        if (state != State.WAITING) {
            throw new IllegalStateException("A document can be written once, during the call that hands it over");
        }
        state = State.BEGUN;
        try {
            rendering.writeOne(root, destination);
            state = State.WRITTEN;
        } catch (ValidationException invalid) {
            // Having all the faults means that all the rows were gone through.
            state = invalid.isComplete() ? State.WRITTEN : state;
            throw invalid;
        }
    }

    boolean isDetached() {
        return root.detached() != null;
    }

    /** Writes it on a thread that has no others to hand parts to. */
    void writeDetached(Path file) {
        new DocumentRenderer(rendering.buildPlan(), rendering.settings(), new Workers("", 1, null), null)
                .writeOne(new DocumentRoots.Root(requireNonNull(root.detached()), null, null), Destination.of(file));
    }

    /** Uses up the document's rows, so that the next document can start. */
    void finish() {
        if (state == State.WAITING) {
            writeTo(OutputStream.nullOutputStream());
        } else if (state == State.BEGUN) {
            throw new EspalierException("Document " + number + " failed, so those after it cannot be built");
        }
    }
}
