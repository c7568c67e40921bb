package dev.espalier.benchmarks;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.espalier.ScratchSpace;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.Unmarshaller;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamReader;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.module.jakarta.xmlbind.JakartaXmlBindAnnotationModule;

/**
 * Reads each {@link RealShape} from memory, beside every peer that can bind it. An operation is a megabyte, so scores are
 * MB/s. The peers leave out entities, and may lose the order of mixed content, which only helps their scores.
 */
@State(Scope.Benchmark)
@Warmup(iterations = 6, time = 1)
@OperationsPerInvocation(RealShapeBenchmark.MEGABYTES)
@SuppressWarnings("NullAway.Init") // JMH and the peers fill the fields.
public class RealShapeBenchmark extends Measured {
    static final int MEGABYTES = 24;

    private interface Pass {
        void run(Blackhole hole) throws Exception;
    }

    private interface Binder {
        Object bind(XMLStreamReader document) throws Exception;
    }

    @Param({"PUBMED", "DBLP", "OSM", "POSTS", "CAMT", "UBL", "CDA"})
    public RealShape shape;

    /** The trees are Jackson's, and need no classes. A side that cannot bind a shape fails. */
    @Param({"twoThreads", "oneThread", "jackson", "trees", "jaxb"})
    public String side;

    private final List<byte[]> documents = new ArrayList<>();
    private Pass pass;

    @Setup
    public void setUp() throws Exception {
        Path corpus = Standard.corpus();
        Path folder = Files.createTempDirectory("espalier-shape");
        try (Stream<Path> files = Files.walk(shape.write(corpus, folder, MEGABYTES * 1_000_000))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                documents.add(Files.readAllBytes(file));
            }
        } finally {
            ScratchSpace.deleteTree(folder);
        }
        Path grammar = corpus.resolve(shape.grammar);
        pass = switch (side) {
            case "twoThreads" -> flattening(grammar, 2);
            case "oneThread" -> flattening(grammar, 1);
            case "jackson" -> binding(jackson(peerClass(grammar)));
            case "trees" -> binding(jackson(JsonNode.class));
            default -> binding(jaxb(peerClass(grammar)));
        };
    }

    @Benchmark
    public void read(Blackhole hole) throws Exception {
        pass.run(hole);
    }

    private Pass flattening(Path grammar, int threads) {
        List<Source> sources = documents.stream().map(Source::of).toList();
        SchemaBuilder schema = shape.grammar.isEmpty()
                ? HierarchicalSchema.fromSamples(sources)
                : HierarchicalSchema.fromFile(grammar).rootOf(sources);
        Flattener flattener = Flattener.builder(schema.build()).threads(threads).build();
        return hole -> flattener.flatten(sources, Consumers.everyValue(hole));
    }

    private Pass binding(Binder binder) {
        XMLInputFactory aalto = new InputFactoryImpl();
        aalto.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        return hole -> {
            for (byte[] document : documents) {
                XMLStreamReader events = aalto.createXMLStreamReader(new ByteArrayInputStream(document));
                hole.consume(binder.bind(events));
                events.close();
            }
        };
    }

    private Class<?> peerClass(Path grammar) throws Exception {
        return switch (shape) {
            case OSM -> Osm.class;
            case POSTS -> Posts.class;
            case DBLP -> GeneratedClasses.ofXjc(grammar).loadClass("generated.Dblp");
            case CAMT -> Standard.CAMT.xjcClass();
            case UBL -> Standard.UBL.xjcClass();
            case CDA ->
                GeneratedClasses.ofXjc(grammar, "-b", cdaBindings(grammar).toString())
                        .loadClass("org.hl7.v3.POCDMT000040ClinicalDocument");
            case PUBMED, PUBMED_GZ -> throw new UnsupportedOperationException("xjc cannot read PubMed's DTD");
        };
    }

    /** Renames the attributes ID, which xjc would give the same field as the elements id. */
    private static Path cdaBindings(Path grammar) throws IOException {
        Path file = Files.createDirectories(Path.of("target")).resolve("cda.xjb");
        return Files.writeString(file, """
                <bindings xmlns="https://jakarta.ee/xml/ns/jaxb" xmlns:xs="http://www.w3.org/2001/XMLSchema" version="3.0"
                    schemaLocation="%s">
                  <bindings node="//xs:attribute[@name='ID']" multiple="true"><property name="xmlId"/></bindings>
                </bindings>
                """.formatted(
                        grammar.resolveSibling("POCD_MT000040.xsd").toFile().toURI()));
    }

    private static Binder jackson(Class<?> root) {
        var mapper = Peers.jacksonOnAalto()
                .rebuild()
                .addModule(new JakartaXmlBindAnnotationModule())
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .addMixIn(root, RootAttributes.class)
                .build();
        ObjectReader reader = mapper.readerFor(root);
        return events -> reader.readValue(mapper.createParser(events));
    }

    private static Binder jaxb(Class<?> root) throws Exception {
        if (root.getEnclosingClass() != null) {
            throw new UnsupportedOperationException("Only Jackson binds attributes without annotations");
        }
        Unmarshaller unmarshaller = JAXBContext.newInstance(root).createUnmarshaller();
        return events -> unmarshaller.unmarshal(events, root);
    }

    @JsonIgnoreProperties({"schemaLocation", "version", "generator", "copyright", "attribution", "license", "bounds"})
    private interface RootAttributes {}

    record Osm(List<MapElement> node, List<MapElement> way, List<MapElement> relation) {}

    record MapElement(
            long id,
            boolean visible,
            long version,
            long changeset,
            Instant timestamp,
            String user,
            long uid,
            BigDecimal lat,
            BigDecimal lon,
            List<Peers.Tag> tag,
            List<Peers.Point> nd,
            List<Member> member) {}

    record Member(String type, long ref, String role) {}

    record Posts(List<Post> row) {}

    @JsonNaming(PropertyNamingStrategies.UpperCamelCaseStrategy.class)
    record Post(
            Long id,
            Long postTypeId,
            Long parentId,
            Long acceptedAnswerId,
            LocalDateTime creationDate,
            Long score,
            Long viewCount,
            String body,
            Long ownerUserId,
            String ownerDisplayName,
            Long lastEditorUserId,
            String lastEditorDisplayName,
            LocalDateTime lastEditDate,
            LocalDateTime lastActivityDate,
            String title,
            String tags,
            Long answerCount,
            Long commentCount,
            Long favoriteCount,
            LocalDateTime closedDate,
            LocalDateTime communityOwnedDate) {}
}
