package consumer;

import static dev.espalier.build.Fragment.element;

import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.View;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

/** Uses each part of the library once, and the host's own XML APIs beside it. The argument is the examples folder. */
public final class Main {
    private static final String WITH_ENTITY = "<!DOCTYPE note [<!ENTITY who 'world'>]><note>hello &who;</note>";

    public record Line(String item, BigDecimal price) {}

    public static void main(String[] args) throws Exception {
        Path orders = Path.of(args[0], "orders.xml");
        var schema = HierarchicalSchema.fromXsd(Path.of(args[0], "orders.xsd")).build();
        RowGroups rows = Flattener.of(schema).flatten(orders);
        expect("flattened", rows.at("/orders/order/line").row(2).getInt("@qty"), 3);

        View view = View.rows("/orders/order/line").column("item", "item").column("price", "price");
        List<Line> lines = RecordReader.of(Line.class, view).list(orders);
        expect("record", lines.get(0), new Line("Lens cap, 49 mm", new BigDecimal("4.50")));

        String composed = XmlComposer.root("prices")
                .join("/prices", lines, element("offer").attribute("price"))
                .asString();
        expect("composed", viaJaxp(composed, "sum(/prices/offer/@price)"), "205.4");

        String built = HierarchyBuilder.builder(schema).validate(true).build().from(rows).asString();
        expect("built", viaJaxp(built, "/*/@shop"), "Lens & Light");

        Source json = Source.ofString("{\"tags\": [\"a\", \"b\"]}");
        var inferred = HierarchicalSchema.fromSamples(json).build();
        String rebuilt = HierarchyBuilder.of(inferred).from(Flattener.of(inferred).flatten(json)).asString();
        expect("JSON", rebuilt.strip(), "{\"tags\":[\"a\",\"b\"]}");

        expect("the host's JAXP", viaJaxp(WITH_ENTITY, "/note"), "hello world");
        expect("the host's StAX reader", readWithStax(), "hello world");
        expect("the host's StAX writer", writeWithStax(), "<note>a &amp; b</note>");

        expect("the host's StAX provider", XMLInputFactory.newFactory().getClass().getModule().getName(), "java.xml");
        if (Main.class.getModule().isNamed()) {
            expect("advice on a closed package", refusalOf("consumer/note.dtd").contains("opens consumer;"), true);
        }

        String path = Flattener.class.getModule().isNamed() ? "module" : "class";
        System.out.println("Java " + Runtime.version().feature() + ", " + path + " path: all well");
    }

    private static String refusalOf(String resource) {
        try {
            return SchemaFiles.onClassPath(Main.class.getClassLoader(), resource).toString();
        } catch (SchemaException e) {
            return e.getMessage();
        }
    }

    private static String viaJaxp(String xml, String xpath) throws Exception {
        var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        return XPathFactory.newInstance().newXPath().evaluate(xpath, parser.parse(new InputSource(new StringReader(xml))));
    }

    private static String readWithStax() throws Exception {
        var reader = XMLInputFactory.newFactory().createXMLStreamReader(new StringReader(WITH_ENTITY));
        while (!reader.isStartElement()) {
            reader.next();
        }
        return reader.getElementText();
    }

    private static String writeWithStax() throws Exception {
        var text = new StringWriter();
        var writer = XMLOutputFactory.newFactory().createXMLStreamWriter(text);
        writer.writeStartElement("note");
        writer.writeCharacters("a & b");
        writer.writeEndElement();
        writer.close();
        return text.toString();
    }

    private static void expect(String what, Object actual, Object expected) {
        if (!expected.equals(actual)) {
            throw new AssertionError(what + ": expected " + expected + ", found " + actual);
        }
    }
}
