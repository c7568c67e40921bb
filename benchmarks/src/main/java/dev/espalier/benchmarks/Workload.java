package dev.espalier.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.AtomicFile;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Generated documents of different shapes. The same arguments always give the same bytes. */
public enum Workload {
    /** Element-heavy credit transfers, typed by an XSD. */
    PAYMENTS(Generators::payments, Peers.Payments.class),
    /** Attribute-heavy map data. */
    MAP(Generators::map, Peers.Osm.class),
    /** Long text, most of it beyond ASCII. */
    ARTICLES(Generators::articles, Peers.Articles.class),
    /** Records that each use a dozen of 400 fields. Classes are not practical, so Jackson binds maps of strings. */
    SPARSE(Generators::sparse, Peers.Readings.class),
    /** Assemblies of parts, nested in each other. */
    TREE(Generators::tree, Peers.Plant.class);

    private static final int SAMPLE_BYTES = 1 << 20;
    private static final int PAYMENT_GROUPS = 5;

    @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method.
    private final Consumer<Tags> generator;

    private final Class<?> peerClass;

    Workload(Consumer<Tags> generator, Class<?> peerClass) {
        this.generator = generator;
        this.peerClass = peerClass;
    }

    /** Returns a document of at least the given size, and at most one record more. */
    public byte[] document(int bytes, boolean indented, long seed) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(out, bytes, indented, seed);
        return out.toByteArray();
    }

    /** Writes such a document, of any size. */
    public void write(OutputStream out, long bytes, boolean indented, long seed) {
        Tags tags = new Tags(out, bytes, indented, new SplittableRandom(seed));
        generator.accept(tags);
        tags.flush();
    }

    /** Returns the class that Jackson and JAXB bind a document to. */
    public Class<?> peerClass() {
        return peerClass;
    }

    /** Returns the schema: from the XSD for payments, and otherwise inferred from a sample. */
    public HierarchicalSchema schema() {
        return this == PAYMENTS
                ? paymentsSchema(PAYMENT_GROUPS)
                : HierarchicalSchema.fromSamples(Source.of(document(SAMPLE_BYTES, false, 0)))
                        .build();
    }

    /** Returns the schema of payments, filled up with groups of 20 fields that no document uses. */
    public static HierarchicalSchema paymentsSchema(int groups) {
        String fields = IntStream.range(0, 20)
                .mapToObj(i -> "<xs:element name='field" + i + "' type='xs:string'/>")
                .collect(Collectors.joining());
        String unused = IntStream.range(PAYMENT_GROUPS, groups)
                .mapToObj(i -> "<xs:element name='extra" + i
                        + "' minOccurs='0' maxOccurs='unbounded'><xs:complexType><xs:sequence>" + fields
                        + "</xs:sequence></xs:complexType></xs:element>")
                .collect(Collectors.joining());
        return HierarchicalSchema.fromXsd(
                        SchemaFiles.of(Source.ofString(paymentsXsd().replace("<!-- unused groups -->", unused))))
                .build();
    }

    /** Returns the text of the XSD of payments. */
    public static String paymentsXsd() {
        try (InputStream in = requireNonNull(Workload.class.getResourceAsStream("payments.xsd"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Writes an indented document to a file. The arguments are a workload, a number of megabytes and the file. With a
     * number of files as well, the megabytes are divided among that many documents, and the file is their folder.
     */
    public static void main(String[] args) {
        Workload workload = valueOf(args[0].toUpperCase(Locale.ROOT));
        int files = args.length > 3 ? Integer.parseInt(args[3]) : 1;
        long bytes = Long.parseLong(args[1]) * 1_000_000 / files;
        for (int i = 1; i <= files; i++) {
            long seed = i;
            Path file = args.length > 3 ? Path.of(args[2], i + ".xml") : Path.of(args[2]);
            AtomicFile.write(file, out -> workload.write(out, bytes, true, seed));
        }
    }
}
