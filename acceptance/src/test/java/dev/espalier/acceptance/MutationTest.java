package dev.espalier.acceptance;

import static dev.espalier.build.Fragment.element;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.fail;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;

/** Damaged input gives a result or one of our exceptions. {@code -Despalier.mutations=N} runs N of each kind. */
@Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = ThreadMode.SEPARATE_THREAD)
class MutationTest {
    private static final int MUTATIONS = Integer.getInteger("espalier.mutations", 300);
    private static final Path ORDERS = Cli.HOME.resolve("examples/orders.xml");
    private static final List<String> PIECES = List.of(
            "<",
            ">",
            "</",
            "/>",
            "&",
            ";",
            "&#0;",
            "&#xD800;",
            "&#x110000;",
            "]]>",
            "<![CDATA[",
            "<!--",
            "<?",
            "'",
            "\"",
            ":",
            "xml:",
            " xmlns=''",
            " xmlns:xml='x'",
            " xsi:nil='true'",
            " xsi:type=':'",
            "<!DOCTYPE a [<!ENTITY e '&e;'>]>",
            "\0",
            "\u00FF\u00FE",
            "\u00F0\u009F",
            "\u00ED\u00A0\u0080",
            "-1",
            "99999999999999999999",
            "1e999999999",
            "unbounded",
            "%",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            ",",
            "*",
            "|",
            "//",
            "..",
            "@",
            "$",
            "::",
            "text()",
            " or ",
            "null");

    /** Files are read as Latin-1, so that each character is one byte. */
    private static List<String> files(String glob) throws IOException {
        List<String> contents = new ArrayList<>();
        try (Sources sources = Sources.find(Cli.HOME + "/{cases,examples}/" + glob)) {
            for (Source source : sources.list()) {
                contents.add(Files.readString(source.file().orElseThrow(), ISO_8859_1));
            }
        }
        return contents;
    }

    private static Source source(String bytes) {
        return Source.of(bytes.getBytes(ISO_8859_1));
    }

    private static String mutate(String original, List<String> others, Random random) {
        StringBuilder text = new StringBuilder(original);
        for (int edits = 1 + random.nextInt(2); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            int end = Math.min(text.length(), at + random.nextInt(12));
            String other = others.get(random.nextInt(others.size()));
            switch (random.nextInt(9)) {
                case 0 -> text.delete(at, end);
                case 1 -> text.setCharAt(at, (char) random.nextInt(256));
                case 2 -> text.insert(at, text.substring(at, end).repeat(random.nextInt(20) == 0 ? 3_000 : 1));
                case 3 -> text.setLength(at);
                case 4 -> text.insert(at, PIECES.get(random.nextInt(PIECES.size())));
                // These keep most documents well-formed, and so reach what lies behind the tokenizer.
                case 5 ->
                    replaceOne(
                            text,
                            "(?<=\")[^\"<>=]*(?=\")|(?<=>)[^<>]+(?=</)",
                            PIECES.get(random.nextInt(PIECES.size())),
                            random);
                case 6 -> transplant(text, other, "(?<==\")[^\"]*(?=\")", random);
                case 7 ->
                    transplant(text, other, "<[^<>!?/][^<>]*/>|<([\\w:]+)[^<>/]*>[^<>]*</\\1>|<!\\w[^<>]*>", random);
                default -> transplant(text, original, "\\w+", random);
            }
        }
        return text.toString();
    }

    private static void transplant(StringBuilder text, String donor, String regex, Random random) {
        var pieces = Pattern.compile(regex).matcher(donor).results().toList();
        if (!pieces.isEmpty()) {
            replaceOne(text, regex, pieces.get(random.nextInt(pieces.size())).group(), random);
        }
    }

    private static void replaceOne(StringBuilder text, String regex, String replacement, Random random) {
        var places = Pattern.compile(regex).matcher(text.toString()).results().toList();
        if (!places.isEmpty()) {
            var place = places.get(random.nextInt(places.size()));
            text.replace(place.start(), place.end(), replacement);
        }
    }

    private static void survives(List<String> originals, BiConsumer<String, String> useOriginalAndMutant) {
        int results = 0;
        for (int seed = 0; seed < MUTATIONS; seed++) {
            Random random = new Random(seed * 7_919L);
            String original = originals.get(random.nextInt(originals.size()));
            String mutant = mutate(original, originals, random);
            try {
                useOriginalAndMutant.accept(original, mutant);
                results++;
            } catch (EspalierException ours) {
                assertThat(ours.reason())
                        .as("Seed %d", seed)
                        .isNotBlank()
                        .isNotEqualTo("null")
                        .doesNotContain("NullPointerException", "OutOfBounds", "out of bounds");
            } catch (RuntimeException | StackOverflowError foreign) {
                fail("Seed " + seed + ": " + mutant.substring(0, Math.min(mutant.length(), 2_000)), foreign);
            }
        }
        assertThat(results)
                .as("mutants that still give a result")
                .isBetween(MUTATIONS / 50, MUTATIONS - MUTATIONS / 50);
    }

    private static void flattenAndBuild(HierarchicalSchema schema, Source document) {
        RowGroups rows = Flattener.builder(schema)
                .badValues(OnProblem.REJECT)
                .unknownContent(OnProblem.REJECT)
                .build()
                .flatten(document);
        rows.forEach(group -> group.group().columns().forEach(column -> group.values(column.name())));
        HierarchyBuilder.of(schema).from(rows).asString();
    }

    @Test
    void documents() throws IOException {
        Map<String, HierarchicalSchema> schemas = new HashMap<>();
        survives(files("**/{input*.xml,orders.xml,*.json}"), (original, mutant) -> {
            flattenAndBuild(HierarchicalSchema.fromSamples(source(mutant)).build(), source(mutant));
            flattenAndBuild(
                    schemas.computeIfAbsent(
                            original,
                            sample -> HierarchicalSchema.fromSamples(source(sample))
                                    .build()),
                    source(mutant));
        });
    }

    @Test
    void schemas() throws IOException {
        survives(files("**/*.{xsd,dtd}"), (original, mutant) -> {
            SchemaFiles files = SchemaFiles.of(source(mutant));
            HierarchicalSchema schema = (original.startsWith("<?xml")
                            ? HierarchicalSchema.fromXsd(files)
                            : HierarchicalSchema.fromDtd(files))
                    .build();
            if (schema.root().getLocalPart().equals("orders")) {
                flattenAndBuild(schema, Source.of(ORDERS));
            }
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            schema.save(saved);
            assertThatCode(() -> Flattener.of(HierarchicalSchema.load(Source.of(saved.toByteArray()))))
                    .as("a schema that was accepted loads again and compiles")
                    .doesNotThrowAnyException();
        });
    }

    @Test
    void savedSchemas() {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        HierarchicalSchema.fromSamples(ORDERS)
                .exclude("/orders/order/note")
                .build()
                .save(saved);

        survives(
                List.of(saved.toString(ISO_8859_1)),
                (original, mutant) -> flattenAndBuild(HierarchicalSchema.load(source(mutant)), Source.of(ORDERS)));
    }

    @Test
    void xpathExpressions() {
        List<String> paths = List.of(
                "/orders/order[@id=$id]",
                "//order[customer/name='x' or position() = last()]/line[1]",
                "/orders/order/line[@qty='2']",
                "/orders/*[contains(substring(placed, 1, 4), $id)]/../order[count(line) > 1]",
                "//line/price/@currency",
                "/orders/order[note='x']/line[2]/item");
        Source document = Source.ofString(
                "<orders><order id='1'><placed>1</placed><line qty='2'><price currency='x'/></line><line/></order></orders>");

        survives(paths, (original, mutant) -> {
            if (original.contains("$") || original.contains("last()")) {
                XmlComposer.into(document)
                        .join(mutant, List.of(Map.of("id", 1)), element("added").attribute("id"))
                        .asString();
            } else {
                Flattener.of(
                                View.rows(mutant).column("self", "."),
                                View.rows("/orders/order")
                                        .named("second")
                                        .column("value", mutant)
                                        .first())
                        .flatten(document);
            }
        });
    }
}
