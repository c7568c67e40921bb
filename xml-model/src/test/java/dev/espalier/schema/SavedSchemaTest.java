package dev.espalier.schema;

import static dev.espalier.schema.Samples.infer;
import static dev.espalier.schema.Samples.outline;
import static dev.espalier.schema.Samples.reloaded;
import static dev.espalier.schema.Samples.saved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.LimitException;
import dev.espalier.SchemaException;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.ValueType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SavedSchemaTest {
    private static final String ORDERS =
            "<orders><order id='1'><buyer><name>Secret Name</name></buyer><line>2</line><line>3</line></order><order/></orders>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Layout.class)
    void aLoadedSchemaHasTheSameGroupsAndOptions(Layout layout) {
        HierarchicalSchema schema = infer(ORDERS)
                .layout(layout)
                .naming(Naming.ORACLE)
                .limits(SchemaLimits.DEFAULT.withMaxDepth(7))
                .rename("/orders/order/line", "Position")
                .type("/orders/order/@id", ValueType.BIG_INTEGER)
                .exclude("/orders/order/buyer/name")
                .build();
        schema.save(folder.resolve("orders.json"));

        HierarchicalSchema loaded = HierarchicalSchema.load(folder.resolve("orders.json"));

        assertThat(loaded.groups()).isEqualTo(schema.groups());
        assertThat(loaded.limits()).isEqualTo(schema.limits());
        assertThat(loaded.layout()).isEqualTo(layout);
        assertThat(loaded.isPruned()).isTrue();
        assertThat(saved(loaded)).isEqualTo(saved(schema));
    }

    @Test
    void samplesAreKeptOnlyWhenAsked() throws IOException {
        assertThat(saved(infer(ORDERS).build())).doesNotContain("Secret", "base64", "sample-1");

        byte[] bytes = ORDERS.getBytes(StandardCharsets.UTF_16);
        HierarchicalSchema schema = reloaded(HierarchicalSchema.fromSamples(
                        Source.of(new ByteArrayInputStream(bytes)).named("../in/a.xml"),
                        Source.ofString("<orders/>").named("other/a.xml"))
                .keepSamples()
                .build());

        assertThat(schema.sourceFiles()).extracting(Source::name).containsExactly("a.xml", "2-a.xml");
        assertThat(schema.sourceFiles().get(0).open()).hasBinaryContent(bytes);
    }

    @Test
    void anyKeyOfJsonSurvives() {
        HierarchicalSchema schema = infer("{'':1,'a/b':{'\\u0000':1,'\\u20ac\\ud83c\\udf33':[2]},'@id':3,'*':4}")
                .build();
        assertThat(reloaded(schema).groups()).isEqualTo(schema.groups());
    }

    @Test
    void aFileAsAnEditorSavesItLoadsTheSame() {
        HierarchicalSchema schema = infer(ORDERS).build();
        String edited = "\uFEFF" + saved(schema).replace(",\"", ",\r\n  \"");
        assertThat(outline(
                        HierarchicalSchema.load(new ByteArrayInputStream(edited.getBytes(StandardCharsets.UTF_16LE)))))
                .isEqualTo(outline(schema));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "version":2        | "version":3,"graph":[[[ | has format version 3, and this release reads up to version 2
            espalier-schema    | other                   | This is no saved schema
            {"format"          | <"format"               | This is no saved schema
            "node":0           | "node":99               | damaged: "node" must be from 0 to
            "threshold":64     | "threshold":"wide"      | damaged: "threshold" must be a whole number
            "layout":"compact" | "layout":"tidy"         | must be one of compact, per-path, per-element
            "graph"            | "grape"                 | damaged: "graph" is missing
            "name":"buyer"     | "name":"payer"          | damaged: its names are not those of its graph's groups
            "name":"order","path" | "name":"../x","path" | damaged: "../x" is no valid name
            "name":"sample-1"  | "name":"../sample"      | damaged: the source "../sample" has no plain relative name
            "maxDepth":20      | "maxDepth":0            | damaged: its parts do not fit together
            """)
    void damagedForeignAndNewerFilesAreRefused(String part, String replacement, String message) {
        String file = saved(infer(ORDERS).keepSamples().build()).replace(part, replacement);
        assertThatThrownBy(() -> HierarchicalSchema.load(Source.ofString(file).named("s.json")))
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith("s.json: ")
                .hasMessageContaining(message);
    }

    @Test
    void aFileThatIsCutShortAnywhereIsRefused() {
        String file = saved(infer(ORDERS).build()).strip();
        for (int length = 0; length < file.length(); length += 7) {
            Source cut = Source.ofString(file.substring(0, length));
            assertThatThrownBy(() -> HierarchicalSchema.load(cut)).isInstanceOf(SchemaException.class);
        }
    }

    @Test
    void limitsAreEnforcedOnLoad() {
        String file = saved(infer(ORDERS).build()).replace("\"maxGroups\":500", "\"maxGroups\":2");
        assertThatThrownBy(() -> HierarchicalSchema.load(Source.ofString(file)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("groups");
    }

    @Test
    void aSchemaUnderRaisedLimitsLoads() {
        String wide = IntStream.range(0, 600)
                .mapToObj(i -> ("<e" + i + "/>").repeat(2))
                .collect(Collectors.joining("", "<r>", "</r>"));
        HierarchicalSchema schema =
                infer(wide).limits(SchemaLimits.DEFAULT.withMaxGroups(601)).build();
        assertThat(reloaded(schema).groups()).hasSize(601);
    }
}
