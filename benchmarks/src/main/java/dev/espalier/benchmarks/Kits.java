package dev.espalier.benchmarks;

import static dev.espalier.build.Fragment.element;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.aalto.stax.OutputFactoryImpl;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonRootName;
import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.build.Fragment;
import dev.espalier.build.XmlComposer;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import tools.jackson.dataformat.xml.XmlFactory;
import tools.jackson.dataformat.xml.XmlMapper;
import tools.jackson.dataformat.xml.annotation.JacksonXmlElementWrapper;
import tools.jackson.dataformat.xml.annotation.JacksonXmlProperty;

/** What the join benchmarks compose: kits, and their parts in no order. */
record Kits(List<Kit> kits, List<Part> parts) {
    static final String PATH = "/kits/kit[@id=$kit]";
    static final Fragment PART = element("part").attribute("sku").child("name").child("quantity");
    /** On Aalto, which writes faster than the Woodstox that Jackson ships with. */
    static final XmlMapper JACKSON = new XmlMapper(XmlFactory.builder()
            .xmlInputFactory(new InputFactoryImpl())
            .xmlOutputFactory(new OutputFactoryImpl())
            .build());

    record Kit(String id) {}

    @JsonRootName("part")
    @JsonPropertyOrder({"sku", "name", "quantity"})
    record Part(
            @JsonIgnore String kit,
            @JacksonXmlProperty(isAttribute = true) String sku,
            String name,
            int quantity) {}

    record NestedKit(
            @JacksonXmlProperty(isAttribute = true) String id,
            @JacksonXmlElementWrapper(useWrapping = false) List<Part> part) {}

    @JsonRootName("kits")
    record NestedKits(
            @JacksonXmlElementWrapper(useWrapping = false) List<NestedKit> kit) {}

    /** Writes a document. */
    @FunctionalInterface
    interface Side {
        void writeTo(OutputStream out) throws Exception;
    }

    static Kits generate(int kitCount, int partCount) {
        Random random = new Random(1);
        return new Kits(
                IntStream.range(0, kitCount).mapToObj(kit -> new Kit("K" + kit)).toList(),
                IntStream.range(0, partCount)
                        .mapToObj(part -> new Part(
                                "K" + random.nextInt(kitCount),
                                "S-" + part,
                                "bolt & nut M" + random.nextInt(40),
                                random.nextInt(1_000)))
                        .toList());
    }

    /** Returns the parts by column, as flattening gives rows. */
    List<RowBatch> partBatches() {
        RowBatchBuilder builder = RowBatch.builder(Group.of(
                "part",
                List.of(
                        Column.of("kit", ValueType.STRING),
                        Column.of("sku", ValueType.STRING),
                        Column.of("name", ValueType.STRING),
                        Column.of("quantity", ValueType.INT))));
        List<RowBatch> batches = new ArrayList<>();
        for (Part part : parts) {
            if (builder.row(part.kit(), part.sku(), part.name(), part.quantity())
                            .size()
                    == 4_096) {
                batches.add(builder.build());
            }
        }
        batches.add(builder.build());
        return batches;
    }

    void compose(Iterable<?> rows, Fragment fragment, OutputStream out) {
        XmlComposer.root("kits")
                .join("/kits", kits, element("kit").attribute("id"))
                .join(PATH, rows, fragment)
                .writeTo(out);
    }

    /** What one would write by hand for this one shape. It makes no copy of a row. */
    void groupByHandForJackson(OutputStream out) {
        Map<String, NestedKit> byId = new HashMap<>(kits.size() * 2);
        List<NestedKit> nested = new ArrayList<>(kits.size());
        for (Kit kit : kits) {
            NestedKit parent = new NestedKit(kit.id(), new ArrayList<>());
            byId.put(kit.id(), parent);
            nested.add(parent);
        }
        for (Part part : parts) {
            requireNonNull(byId.get(part.kit())).part().add(part);
        }
        JACKSON.writeValue(out, new NestedKits(nested));
    }

    /** Returns a stream that drops its bytes, and that Jackson may close. */
    static OutputStream nowhere() {
        return OutputStream.nullOutputStream();
    }

    /** Fails unless all sides write the same elements, attributes and text in the same order. */
    static void requireSame(Side... sides) throws Exception {
        Set<Long> checksums = new HashSet<>();
        for (Side side : sides) {
            var bytes = new ByteArrayOutputStream();
            side.writeTo(bytes);
            checksums.add(checksum(bytes.toByteArray()));
        }
        if (checksums.size() != 1) {
            throw new IllegalStateException("The sides write different data");
        }
    }

    private static long checksum(byte[] document) throws XMLStreamException {
        CRC32 sum = new CRC32();
        XMLStreamReader reader =
                XMLInputFactory.newDefaultFactory().createXMLStreamReader(new ByteArrayInputStream(document));
        while (reader.hasNext()) {
            reader.next();
            sum.update((reader.hasName() ? "<" + reader.getName() : reader.hasText() ? reader.getText() : "")
                    .getBytes(UTF_8));
            for (int i = 0; reader.isStartElement() && i < reader.getAttributeCount(); i++) {
                sum.update((reader.getAttributeName(i) + "=" + reader.getAttributeValue(i)).getBytes(UTF_8));
            }
        }
        return sum.getValue();
    }
}
