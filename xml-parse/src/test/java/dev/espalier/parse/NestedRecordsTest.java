package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.Strict;
import dev.espalier.schema.HierarchicalSchema;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Nested records hold what a walk over a DOM finds, whenever their rows are written. */
class NestedRecordsTest {
    record Label(@At("@k") String key, @At(".") String text) {}

    record Head(@At("t") Label title, @At("@k") String key) {}

    record Node(
            @At("@k") String key,
            @At("h") Head head,
            @At("v") List<String> values,
            @At("n") List<Node> children,
            @At("n[v='1']") List<Node> marked,
            @At(value = "n", first = true) Node eldest) {}

    /** A row is written at its end tag if its note came before it, and otherwise waits. */
    @At("/r/g/n")
    record Noted(@At(".") Node node, @At("../note") Head note) {}

    /** Rows inside rows. */
    @At("//n")
    record Anywhere(@At(".") Node node) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void agreeWithTheDom(int seed) throws Exception {
        Random random = new Random(seed);
        String xml = document(random);
        Document dom = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)));
        List<Noted> noted = children(dom.getDocumentElement(), "g").stream()
                .flatMap(group -> children(group, "n").stream().map(n -> new Noted(node(n), head(group, "note"))))
                .toList();
        List<Anywhere> anywhere = elements(dom.getElementsByTagName("n")).stream()
                .map(n -> new Anywhere(node(n)))
                .toList();
        Source source = Source.of(xml.getBytes(UTF_8));

        List<UnaryOperator<FlattenerBuilder>> settings = List.of(
                UnaryOperator.identity(),
                options -> options.batchRows(3).batchBytes(2_000),
                options -> options.threads(2).chunkBytes(1_000).batchRows(50));
        for (UnaryOperator<FlattenerBuilder> options : settings) {
            assertThat(RecordReader.of(Noted.class).with(options).list(List.of(source, source)))
                    .hasSizeGreaterThan(1_000)
                    .isEqualTo(Stream.concat(noted.stream(), noted.stream()).toList());
            assertThat(RecordReader.of(Anywhere.class).with(options).list(source))
                    .isEqualTo(anywhere);
        }
    }

    @Test
    void aNilElementIsNoRecordAndASecondElementIsAnError() {
        RecordReader<Anywhere> reader = RecordReader.of(Anywhere.class);
        String nil = "<n xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'><h k='1' xsi:nil='true'/>"
                + "<n xsi:nil='true'><v>1</v></n></n>";

        assertThat(reader.list(Source.ofString(nil)))
                .containsExactly(
                        new Anywhere(new Node(null, null, List.of(), List.of(), List.of(), null)), new Anywhere(null));
        assertThatThrownBy(() -> reader.list(Source.ofString("<n><h k='1'/>\n<h><t/></h></n>")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(":2:", "\"head\"", "more than one match");
    }

    record Coded(
            @At(".") Object value, @At("@list") @Nullable String list) {}

    record Codes(Coded day, Coded due, Coded count, Coded size) {}

    @Test
    void oneRecordForSeveralTypesFollowsEachOfThem(@TempDir Path folder) throws Exception {
        String element = """
                <element name="%s"><complexType><simpleContent><extension base="%s">
                  <attribute name="list" type="string" %s/>
                </extension></simpleContent></complexType></element>""";
        String xsd = "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='r'><complexType><sequence>"
                + element.formatted("day", "date", "")
                + element.formatted("due", "date", "")
                + element.formatted("count", "int", "")
                + element.formatted("size", "int", "default='EU'")
                + "</sequence></complexType></element></schema>";
        HierarchicalSchema schema = HierarchicalSchema.fromXsd(Files.writeString(folder.resolve("r.xsd"), xsd))
                .build();
        String xml =
                "<r><day>2026-01-02</day><due list='x'>2026-02-03</due><count>3</count><size>4<!-- -->2</size></r>";

        assertThat(RecordReader.of(Codes.class, schema).list(Source.ofString(xml)))
                .containsExactly(new Codes(
                        new Coded(LocalDate.of(2026, 1, 2), null),
                        new Coded(LocalDate.of(2026, 2, 3), "x"),
                        new Coded(3, null),
                        new Coded(42, "EU")));
    }

    @Strict
    record Names(@At("n") List<String> names) {}

    @Test
    void anEntityJustBeforeAnEndTagIsPartOfTheText(@TempDir Path folder) throws Exception {
        Path dtd = Files.writeString(
                folder.resolve("r.dtd"), "<!ELEMENT r (n*)><!ELEMENT n (#PCDATA)><!ENTITY eacute '&#233;'>");
        HierarchicalSchema schema = HierarchicalSchema.fromDtd(dtd).build();
        // So many that each part of an element meets the end of a buffer.
        String names = "<n>Ren&eacute;</n><n>&eacute;</n><n>a;</n><n>bc</n>".repeat(5_000);
        Source source = Source.of(("<!DOCTYPE r SYSTEM 'r.dtd'><r>" + names + "</r>").getBytes(UTF_8));
        List<String> expected = Collections.nCopies(5_000, List.of("René", "é", "a;", "bc")).stream()
                .flatMap(List::stream)
                .toList();

        assertThat(RecordReader.of(Names.class, schema).list(source)).containsExactly(new Names(expected));
        assertThat(Flattener.of(schema).flatten(source).valuesAt("/r/n")).isEqualTo(expected);
    }

    @Test
    void aNameInAnotherNamespaceReachesDeeplyNestedRecords() {
        String xml = "<n xmlns:p='urn:p'><n><n><p:v>1</p:v></n></n></n>";

        Node root = RecordReader.of(Anywhere.class)
                .list(Source.ofString(xml))
                .get(0)
                .node();

        assertThat(root.children().get(0).children().get(0).values()).containsExactly("1");
    }

    private static String document(Random random) {
        StringBuilder xml = new StringBuilder("<r>");
        for (int group = 0; group < 6; group++) {
            String note = "<note k='" + group + "'><t>note</t></note>";
            xml.append("<g>").append(group % 3 == 0 ? note : "");
            for (int i = 0; i < 150; i++) {
                xml.append(element(random, 3));
            }
            xml.append(group % 3 == 1 ? note : "").append("</g>");
        }
        return xml + "</r>";
    }

    private static String element(Random random, int depth) {
        List<String> content = new ArrayList<>();
        content.add(List.of("", "<h/>", "<h k='h'><t/></h>", "<h><t k='t'>" + random.nextInt(99) + "</t></h>")
                .get(random.nextInt(4)));
        for (int i = random.nextInt(3); i > 0; i--) {
            content.add("<v>" + random.nextInt(3) + "</v>");
        }
        for (int i = depth == 0 ? 0 : random.nextInt(3); i > 0; i--) {
            content.add(element(random, depth - 1));
        }
        Collections.shuffle(content, random);
        return "<n k='" + random.nextInt(1_000) + "'>" + String.join("", content) + "</n>";
    }

    private static Node node(Element element) {
        List<Node> children =
                children(element, "n").stream().map(NestedRecordsTest::node).toList();
        return new Node(
                key(element),
                head(element, "h"),
                children(element, "v").stream().map(Element::getTextContent).toList(),
                children,
                children.stream().filter(child -> child.values().contains("1")).toList(),
                children.isEmpty() ? null : children.get(0));
    }

    private static @Nullable Head head(Element parent, String name) {
        return only(
                parent, name, head -> new Head(only(head, "t", t -> new Label(key(t), t.getTextContent())), key(head)));
    }

    private static <T> @Nullable T only(Element parent, String name, Function<Element, T> reader) {
        return children(parent, name).stream().map(reader).findFirst().orElse(null);
    }

    private static @Nullable String key(Element element) {
        return element.hasAttribute("k") ? element.getAttribute("k") : null;
    }

    private static List<Element> children(Element parent, String name) {
        return elements(parent.getChildNodes()).stream()
                .filter(child -> child.getTagName().equals(name))
                .toList();
    }

    private static List<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .map(Element.class::cast)
                .toList();
    }
}
