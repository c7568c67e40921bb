package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowGroup;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Random views of random documents give what the JDK's XPath gives on a DOM. */
class ViewOracleTest {
    private static final String[] NAMES = {"a", "b", "c"};
    private static final int COLUMNS = 3;

    private final XPath xpath = XPathFactory.newDefaultInstance().newXPath();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesWithXPath(int seed) throws Exception {
        Random random = new Random(seed);
        int values = 0;
        int failures = 0;
        for (int round = 0; round < Integer.getInteger("espalier.rounds", 500); round++) {
            String xml = element(random, "r", 0);
            String rows = random.nextBoolean() ? "/r/" + down(random, 1) : "//" + down(random, 1);
            rows += random.nextInt(5) == 0 ? " | /r/*/" + down(random, 2) : "";
            List<String> paths =
                    Stream.generate(() -> columnPath(random)).limit(COLUMNS).toList();
            int[] picks = random.ints(COLUMNS, 0, 7).toArray();
            View view = View.rows(rows).named("v");
            for (int i = 0; i < COLUMNS; i++) {
                view = view.column("c" + i, paths.get(i));
                view = picks[i] == 0 ? view : picks[i] < 3 ? view.first() : view.joined("|");
            }
            Flattener flattener;
            try {
                // The smallest budget sends every row that waits through the temporary file.
                flattener = Flattener.builder(view)
                        .batchBytes(random.nextBoolean() ? 1 + random.nextInt(900) : 1 << 20)
                        .build();
            } catch (SchemaException e) {
                assertThat(e).hasMessageContaining("climbs above the document");
                continue;
            }
            Optional<List<List<String>>> expected = viaXPath(xml, rows, paths, picks);
            String what = view + " " + Arrays.toString(picks) + " of " + xml;
            if (expected.isPresent()) {
                assertThat(Tables.of(flattener, xml)).as(what).isEqualTo(expected.get());
                values += (int) expected.get().stream()
                        .flatMap(List::stream)
                        .filter(Objects::nonNull)
                        .count();
            } else {
                assertThatThrownBy(() -> Tables.of(flattener, xml), "%s", what)
                        .isInstanceOf(DataException.class)
                        .hasMessageContaining("more than one match");
                failures++;
            }
        }
        assertThat(values).isGreaterThan(500);
        assertThat(failures).isGreaterThan(5);
    }

    @Test
    void aDocumentWithMorePathsThanAreRememberedAgreesWithItsDom() throws Exception {
        String xml = "<r>" + bush(new Random(5), 17) + "</r>";
        NodeList rows = parse(xml).getElementsByTagName("a");
        List<List<String>> expected = new ArrayList<>();
        for (int i = 0, count = rows.getLength(); i < count; i++) {
            Element row = (Element) rows.item(i);
            Element below = (Element) row.getElementsByTagName("b").item(0);
            String above = ((Element) row.getParentNode()).getAttribute("k");
            expected.add(Arrays.asList(above.isEmpty() ? null : above, below == null ? null : below.getAttribute("k")));
        }
        View view = View.rows("//a")
                .named("v")
                .column("above", "../@k")
                .column("below", ".//b/@k")
                .first();

        assertThat(Tables.of(Flattener.of(view), xml))
                .hasSizeGreaterThan(10_000)
                .isEqualTo(expected);
    }

    /** Two children with different names at every level, so that no two elements have the same path. */
    private static String bush(Random random, int depth) {
        return Stream.of("a", "b")
                .filter(name -> depth > 0 && random.nextInt(12) > 0)
                .map(name -> "<" + name + " k='" + random.nextInt(1_000) + "'>" + bush(random, depth - 1) + "</" + name
                        + ">")
                .collect(Collectors.joining());
    }

    private static Document parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)));
    }

    @Test
    void splittingChangesNoRowOrError() {
        Random random = new Random(4);
        int split = 0;
        for (int round = 0; round < Integer.getInteger("espalier.rounds", 500); round++) {
            Source document = Source.of(longDocument(random).getBytes(UTF_8));
            View view = View.rows(pick(random, "/r/*/", "/r/a/", "/r/", "//") + down(random, 1))
                    .named("v");
            for (int i = random.nextInt(2); i < 2; i++) {
                view = view.column(
                        "c" + i,
                        random.nextBoolean() ? pick(random, "../h", "/r/h", "../@k", ".") : columnPath(random));
                view = random.nextInt(4) == 0 ? view : random.nextBoolean() ? view.first() : view.joined("|");
            }
            FlattenerBuilder builder = Flattener.builder(view).batchRows(100_000);
            List<RowBatch> whole = new ArrayList<>();
            List<RowBatch> pieces = new ArrayList<>();

            Object expected = outcome(builder, document, whole);
            Object actual = outcome(builder.threads(2).chunkBytes(500 << random.nextInt(3)), document, pieces);

            assertThat(actual).as("round %d: %s", round, view).isEqualTo(expected);
            split += pieces.size() > whole.size() ? 1 : 0;
        }
        assertThat(split).as("documents that were read in chunks").isGreaterThan(60);
    }

    private static Object outcome(FlattenerBuilder builder, Source document, List<RowBatch> batches) {
        try {
            Flattener flattener = builder.build();
            flattener.flatten(document, batches::add);
            return Tables.of(RowGroup.of(flattener.groups().get(0), batches));
        } catch (EspalierException e) {
            return e.getMessage();
        }
    }

    /** A few parents of many records, with heads that rows can repeat, and now and then another namespace. */
    private static String longDocument(Random random) {
        StringBuilder xml = new StringBuilder("<r><h>r</h>");
        for (int parents = 1 + random.nextInt(3); parents > 0; parents--) {
            xml.append("<a k='" + parents + "'><h>" + parents + "</h>");
            for (int records = 400 + random.nextInt(400); records > 0; records--) {
                String record = element(random, random.nextInt(2_000) == 0 ? "h" : pick(random, NAMES), 3);
                xml.append(random.nextInt(300) == 0 ? record.replaceFirst(">", " xmlns='urn:x'>") : record);
            }
            xml.append("</a>");
        }
        return xml + "</r>";
    }

    private Optional<List<List<String>>> viaXPath(String xml, String rowPath, List<String> paths, int[] picks)
            throws Exception {
        Document document = parse(xml);
        NodeList rows = (NodeList) xpath.evaluate(rowPath, document, XPathConstants.NODESET);
        List<List<String>> table = new ArrayList<>();
        for (int row = 0; row < rows.getLength(); row++) {
            if (!(rows.item(row) instanceof Element element)) {
                continue;
            }
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < COLUMNS; column++) {
                NodeList found = (NodeList) xpath.evaluate(paths.get(column), element, XPathConstants.NODESET);
                List<String> texts = IntStream.range(0, found.getLength())
                        .mapToObj(found::item)
                        .map(node ->
                                (node instanceof Document whole ? whole.getDocumentElement() : node).getTextContent())
                        .toList();
                if (picks[column] == 0 && texts.size() > 1) {
                    return Optional.empty();
                }
                cells.add(texts.isEmpty() ? null : picks[column] < 3 ? texts.get(0) : String.join("|", texts));
            }
            table.add(cells);
        }
        return Optional.of(table);
    }

    private static String element(Random random, String name, int depth) {
        StringBuilder xml = new StringBuilder("<" + name);
        if (random.nextInt(3) > 0) {
            xml.append(" k='").append(random.nextInt(2)).append("'");
        }
        xml.append('>');
        int children = depth == 0 ? 4 : depth > 3 ? 0 : random.nextInt(6 - depth);
        for (int i = 0; i < children; i++) {
            xml.append(random.nextInt(12) == 0 ? "t<!-- -->" : "")
                    .append(element(random, pick(random, NAMES), depth + 1));
        }
        return xml + (children == 0 ? pick(random, "0", "1", "1", "", "x&amp;" + random.nextInt(99)) : "") + "</" + name
                + ">";
    }

    private static String columnPath(Random random) {
        String start = pick(
                random,
                "",
                "",
                "",
                "../",
                "../",
                "../../",
                "../../../",
                "/r/",
                "//",
                ".//",
                "..//",
                "parent::a/",
                "parent::*[b]/");
        return start
                + switch (random.nextInt(8)) {
                    case 0 -> "@k";
                    case 1 -> start.endsWith("//") ? "a" : ".";
                    case 2, 3 -> down(random, 1) + pick(random, "/@k", "//@k");
                    case 4 -> down(random, 2) + " | " + start + down(random, 2);
                    case 5 -> "a/@k | " + start + "*/@k";
                    default -> down(random, 1);
                };
    }

    private static String down(Random random, int nesting) {
        String path = step(random, nesting);
        for (int more = random.nextInt(5) / 2; more > 0; more--) {
            path += pick(random, "/", "/", "//") + step(random, nesting);
        }
        return path + (nesting == 1 && random.nextInt(12) == 0 ? "/.." : "");
    }

    private static String step(Random random, int nesting) {
        StringBuilder step = new StringBuilder(pick(random, "a", "b", "c", "*"));
        boolean positioned = false;
        while (random.nextInt(3 * nesting) == 0) {
            int kind = random.nextInt(positioned ? 4 : 6);
            // The JDK miscounts a second position on one step.
            positioned |= kind > 3;
            step.append('[')
                    .append(
                            switch (kind) {
                                case 0 -> "@k='" + random.nextInt(2) + "'";
                                case 1 -> pick(random, NAMES) + "='1'";
                                case 2 -> test(random, 2);
                                case 3 -> nesting > 1 ? "c" : down(random, nesting + 1) + "='1'";
                                default -> String.valueOf(1 + random.nextInt(2));
                            })
                    .append(']');
        }
        return step.toString();
    }

    private static String test(Random random, int nesting) {
        return switch (random.nextInt(nesting == 0 ? 3 : 6)) {
            case 0 -> pick(random, ".='1'", "@k", "b", "self::*[a|b]", "text()='1'", "self::a");
            case 1 ->
                pick(random, "@k", "a", "*/@k") + pick(random, "=", "!=", "<", "<=", ">", ">=") + random.nextInt(2);
            case 2 -> pick(random, "name()='a'", "local-name()!='b'", "0<@k", "contains(@k,'1')", "starts-with(.,'x')");
            case 3 -> "not(" + test(random, nesting - 1) + ")";
            default ->
                "(" + test(random, nesting - 1) + pick(random, " and ", " or ") + test(random, nesting - 1) + ")";
        };
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
