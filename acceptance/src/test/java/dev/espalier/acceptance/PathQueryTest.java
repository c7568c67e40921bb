package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.jdbc.Databases;
import dev.espalier.jdbc.Loader;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.PathQuery;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** The SQL of {@code schema --query} selects what the JDK's XPath finds in the document. */
class PathQueryTest {
    private static final int SAMPLED_PATHS = 25;

    @TempDir
    Path folder;

    static Stream<Arguments> sampledPathsOfTheCorpusGiveWhatXPathGives() throws IOException {
        return Files.readAllLines(Cli.corpus("cases.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .filter(cells -> !cells[1].equals("json"))
                .map(cells -> Arguments.of(cells[0], cells[2], cells[4]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void sampledPathsOfTheCorpusGiveWhatXPathGives(String name, String schemaFile, String instances) throws Exception {
        Path file;
        try (Sources found = Sources.find(Cli.corpus(instances).toString())) {
            file = found.list().get(0).file().orElseThrow();
        }
        List<Source> sources = List.of(Source.of(file));
        // As text, values can be compared as they are written.
        HierarchicalSchema schema = (schemaFile.equals("-")
                        ? HierarchicalSchema.fromSamples(sources)
                        : HierarchicalSchema.fromFile(Cli.corpus(schemaFile))
                                .rootOf(sources)
                                .keepUsedBy(sources))
                .allText()
                .build();
        Document document = parse(file);
        Set<String> all = new TreeSet<>();
        collectPaths(document.getDocumentElement(), "", all);
        List<String> paths = new ArrayList<>(all);
        Collections.shuffle(paths, new Random(22));
        paths = paths.stream()
                .filter(path -> hasColumn(schema, path))
                .limit(SAMPLED_PATHS)
                .toList();
        assertThat(paths).hasSizeGreaterThan(3);

        try (Connection connection = Databases.inMemory();
                Statement statement = connection.createStatement()) {
            Loader.of(schema).load(connection, sources);
            for (String path : paths) {
                String sql = PathQuery.sql(schema, List.of(path));
                List<String> selected = new ArrayList<>();
                try (ResultSet rows = statement.executeQuery(sql)) {
                    while (rows.next()) {
                        addUnlessBlank(rows.getString(1), selected);
                    }
                }
                assertThat(selected).as("%s by%n%s", path, sql).isEqualTo(byXPath(document, path));
            }
        }
    }

    /** What lies in mixed or open content is part of a cell of XML text, and has no column of its own. */
    private static boolean hasColumn(HierarchicalSchema schema, String path) {
        try {
            return schema.columnAt(path).type().form() != DataType.Form.MARKUP;
        } catch (SchemaException none) {
            return false;
        }
    }

    private static Document parse(Path file) throws Exception {
        DocumentBuilder builder = DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder();
        builder.setEntityResolver((name, location) -> {
            Path beside = file.resolveSibling(location.substring(location.lastIndexOf('/') + 1));
            return Files.exists(beside)
                    ? new InputSource(beside.toUri().toString())
                    : new InputSource(new StringReader(""));
        });
        return builder.parse(file.toFile());
    }

    private static void collectPaths(Element element, String above, Set<String> paths) {
        String path = above + "/" + element.getLocalName();
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            if (attributes.item(i).getNamespaceURI() == null) {
                paths.add(path + "/@" + attributes.item(i).getLocalName());
            }
        }
        if (element.getElementsByTagName("*").item(0) == null
                && !element.getTextContent().isBlank()) {
            paths.add(path);
        }
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                collectPaths(inner, path, paths);
            }
        }
    }

    private static List<String> byXPath(Document document, String path) throws Exception {
        var xpath = XPathFactory.newDefaultInstance().newXPath();
        NodeList nodes = (NodeList)
                xpath.evaluate(path.replaceAll("/([^/@]+)", "/*[local-name()='$1']"), document, XPathConstants.NODESET);
        List<String> values = new ArrayList<>();
        for (int i = 0; i < nodes.getLength(); i++) {
            addUnlessBlank(nodes.item(i).getTextContent(), values);
        }
        return values;
    }

    private static void addUnlessBlank(String value, List<String> values) {
        if (value != null && !value.isBlank()) {
            values.add(value.strip().replaceAll("\\s+", " "));
        }
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static String select(Path dtd, Path document, String... paths) {
        String sql = Cli.run(Stream.of(List.of("schema", "--query"), List.of(paths), List.of(dtd, document))
                        .flatMap(List::stream)
                        .toArray())
                .succeeded()
                .out();
        return Cli.run("sql", document, "--schema", dtd, "--query=" + sql)
                .succeeded()
                .out()
                .replace("\r", "");
    }

    @Test
    void theUsesOfASharedTableStayApartAndAParentWithoutChildrenStays() throws IOException {
        Path dtd = write("deal.dtd", """
                <!ELEMENT deal (seller, buyer, line*)> <!ELEMENT seller (name*)> <!ELEMENT buyer (name*)>
                <!ELEMENT name (#PCDATA)> <!ELEMENT line (name*)> <!ATTLIST line n CDATA #IMPLIED>""");
        Path deal = write("deal.xml", """
                <deal><seller><name>S</name><name>S Ltd</name></seller><buyer><name>B</name></buyer>
                <line n='1'><name>x</name><name>y</name></line><line n='2'/></deal>""");

        assertThat(select(dtd, deal, "/deal/seller/name[1]", "/deal/buyer/name[1]", "/deal/line/@n", "/deal/line/name"))
                .isEqualTo("seller_name,buyer_name,n,line_name\nS,B,1,x\nS,B,1,y\nS,B,2,\n");
        assertThat(select(dtd, deal, "/deal/seller/name", "/deal/line")).endsWith("S,1\nS,2\nS Ltd,1\nS Ltd,2\n");
        assertThat(Cli.run("schema", dtd, deal, "--query", "/deal/seller/name", "/deal/line")
                        .out())
                .startsWith("-- t2 and t3 repeat independently");
    }

    @Test
    void aRecursiveRootIsToldFromItsDescendants() throws IOException {
        Path dtd = write("part.dtd", "<!ELEMENT part (part*)> <!ATTLIST part xmin CDATA #IMPLIED>");
        Path part = write("part.xml", "<part xmin='1'><part xmin='2'><part xmin='3'/></part><part xmin='4'/></part>");

        assertThat(select(dtd, part, "/part/@xmin")).isEqualTo("xmin_\n1\n");
        assertThat(select(dtd, part, "/part/part/@xmin")).isEqualTo("xmin_\n2\n4\n");
    }

    @Test
    void aJsonKeyStaysText() throws IOException {
        Path json = write("keys.json", "{\"o'\\\"; --\": {\"tags\": [1, 2]}, \"b\": {\"tags\": [3, 4]}}");
        String path = Cli.run("schema", json, "--format", "map")
                .out()
                .lines()
                .filter(line -> line.contains("--"))
                .findFirst()
                .orElseThrow()
                .replaceFirst("^\"(.*tags)\",.*", "$1")
                .replace("\"\"", "\"");
        String sql = Cli.run("schema", json, "--query", path).succeeded().out();

        assertThat(Cli.run("sql", json, "--query", sql)
                        .succeeded()
                        .out()
                        .lines()
                        .skip(1))
                .containsExactly("1", "2");
    }

    @Test
    void aPathThatTheTablesCannotAnswerIsRefused() {
        Path orders = Cli.HOME.resolve("examples/orders.xsd");

        assertThat(Cli.run("schema", orders, "--query", "/orders/order/lien").refusal())
                .contains("line");
        assertThat(Cli.run("schema", orders, "--query", "/orders/order[@id='1']/line")
                        .refusal())
                .contains("WHERE");
        assertThat(Cli.run("schema", orders, "--exclude", "/orders/order/line", "--query", "/orders/order/line/item")
                        .refusal())
                .contains("leaves it out");
    }
}
