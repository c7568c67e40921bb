package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Checks random joins, one on top of the other, against the JDK's XPath evaluated for each row on a DOM. */
class JoinPropertyTest {
    private static final List<String> NAMES = List.of("a", "b", "c");
    private static final List<String> KEYS = List.of("1", "01", "2", " 2", "", "it's \"x\"");
    private static final List<String> AXES = List.of(
            "/",
            "/",
            "/",
            "/",
            "//",
            "//",
            "/descendant::",
            "/ancestor::",
            "/ancestor-or-self::",
            "/following-sibling::",
            "/preceding-sibling::",
            "/following::",
            "/preceding::",
            "/parent::",
            "/self::");
    private static final List<String> PREDICATES = List.of(
            "@k=$x",
            "@k=$x",
            "$y=@j",
            "@k=$x and @j=$y",
            "v=$y",
            "*/@k=$x",
            "../@k=$y",
            ".=$x",
            "text()=$x",
            "@*=$y",
            "@k!=$x",
            "@k=$x or v=$y",
            "@k<=$x and @j=$y",
            "@j and @k=$x",
            "normalize-space(@k)=$x",
            "string(@j)=$y",
            "@k=normalize-space($x)",
            "concat(@k,@j)=concat($x,$y)",
            "number(@k)=$x",
            "count(*)=$x",
            "$x=(@k|v)",
            "*[@k=$x]",
            "not(@k=$x)",
            "@k=/r/*[@j=$y]/@k",
            "@k",
            "1",
            "2",
            "last()",
            "position()>1",
            "number($x)",
            "$x");

    private Random random;

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String tree(int depth) {
        StringBuilder xml = new StringBuilder();
        for (int i = depth == 0 ? 0 : 1 + random.nextInt(3); i > 0; i--) {
            String name = any(NAMES);
            xml.append('<').append(name);
            for (String attribute : List.of("j", "k")) {
                xml.append(
                        random.nextInt(5) == 0
                                ? ""
                                : " " + attribute + "=\"" + any(KEYS).replace("\"", "&quot;") + "\"");
            }
            xml.append('>').append(random.nextBoolean() ? "<v>" + any(KEYS) + "</v>" : any(KEYS));
            xml.append(tree(depth - 1)).append("</").append(name).append('>');
        }
        return xml.toString();
    }

    private String path() {
        StringBuilder path = new StringBuilder("/r");
        for (int step = 1 + random.nextInt(3); step > 0; step--) {
            path.append(path.length() == 2 ? any(List.of("/", "//")) : any(AXES))
                    .append(random.nextBoolean() ? "*" : any(NAMES));
            for (int i = random.nextInt(3); i > 0; i--) {
                path.append('[').append(any(PREDICATES)).append(']');
            }
        }
        return switch (random.nextInt(8)) {
            case 0 -> "(" + path + ")[" + any(List.of("1", "last()", "@k=$x")) + "]";
            case 1 -> path + " | " + path();
            default -> path.toString();
        };
    }

    // The JDK limits operators, and on a reverse axis it miscounts last() if another predicate follows.
    private static boolean suitsTheJdk(String path) {
        return path.length() < 160 && !path.matches(".*(ancestor|preceding).*\\[last\\(\\)]\\[.*");
    }

    @Test
    void indexedJoinAgreesWithTheJdk() throws Exception {
        JoinOptions options = JoinOptions.DEFAULT
                .withOrphans(JoinOptions.Unmatched.SET_ASIDE)
                .withDuplicateParents(JoinOptions.DuplicateParents.ALL);
        XPath oracle = XPathFactory.newDefaultInstance().newXPath();
        int placed = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", 300); seed++) {
            random = new Random(seed);
            String target = "<r>" + tree(3) + "</r>";
            Document expected = Dom.parse(target.getBytes(UTF_8));
            XmlComposer composer = XmlComposer.into(Source.ofString(target));
            List<String> orphans = new ArrayList<>();
            List<String> paths = new ArrayList<>();
            while (paths.size() < 3) {
                String path = Stream.generate(this::path)
                        .filter(JoinPropertyTest::suitsTheJdk)
                        .findFirst()
                        .orElseThrow();
                String name = any(NAMES);
                List<Map<String, String>> rows = Stream.generate(() -> Map.of("x", any(KEYS), "y", any(KEYS)))
                        .limit(4)
                        .toList();
                List<NodeList> parents = new ArrayList<>();
                for (Map<String, String> row : rows) {
                    oracle.setXPathVariableResolver(variable -> row.get(variable.getLocalPart()));
                    parents.add((NodeList) oracle.evaluate(path, expected, XPathConstants.NODESET));
                }
                int matches = parents.stream().mapToInt(NodeList::getLength).sum();
                if (matches == 0 || matches > 40) {
                    continue;
                }
                for (int row = 0; row < rows.size(); row++) {
                    append(parents.get(row), name, rows.get(row));
                    if (parents.get(row).getLength() == 0) {
                        orphans.add(paths.size() + "/" + row);
                    }
                }
                placed += matches;
                paths.add(path);
                composer.join(path, rows, element(name).attribute("k", "y").child("v", "x"), options);
            }

            Composition actual = composer.compose();

            assertThat(Dom.parse(Dom.bytes(actual)).isEqualNode(expected))
                    .as("seed %d: %s", seed, paths)
                    .isTrue();
            assertThat(actual.rejectedRows().stream().map(row -> row.join() + "/" + row.index()))
                    .containsExactlyElementsOf(orphans);
        }
        assertThat(placed).isGreaterThan(1_000);
    }

    private static void append(NodeList parents, String name, Map<String, String> row) {
        for (int i = 0; i < parents.getLength(); i++) {
            Document document = parents.item(i).getOwnerDocument();
            Element child = document.createElementNS(null, name);
            child.setAttributeNS(null, "k", row.get("y"));
            child.appendChild(document.createElementNS(null, "v")).setTextContent(row.get("x"));
            parents.item(i).appendChild(child);
        }
    }
}
