package dev.espalier.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads share one large sample, and must infer what one thread does. A saved schema has all the counts. */
class LargeSampleTest {
    private static final int SIZE = 7_000_000;
    private static final String FILLER = "<filler>" + "x".repeat(600) + "</filler>";
    private static final List<String> RARE = List.of(
            "<note>text <b>and</b> markup</note>",
            "<amount>1.25</amount>",
            "<amount>none</amount>",
            "<p:code xmlns:p='urn:p' at='2027-01-03'/>",
            "<row><row><id>1</id></row></row>",
            "<!-- </row><row> -->",
            "<id><![CDATA[</row>]]></id>");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void recordsThatVary(int seed) {
        Random random = new Random(seed);
        String records = repeated(n -> {
            String name = random.nextInt(4) == 0 ? "other" : "row";
            String rare = random.nextInt(1_500) == 0 ? RARE.get(random.nextInt(RARE.size())) : "";
            String between = random.nextInt(3_000) > 0 ? "\n" : n % 2 == 0 ? "stray" : "<once" + n + "/>";
            return "<" + name + " n='" + n + "'><id>" + n + "</id>" + rare + FILLER + "</" + name + ">" + between;
        });

        assertThat(outcomeOf("<r><head/><rows>" + records + "</rows><foot>1</foot></r>", Framing.NONE))
                .contains("filler", "foot");
    }

    @Test
    void namesThatAreData() {
        String records = repeated(n -> "<row><map><k" + n + ">" + n + "</k" + n + "></map>" + FILLER + "</row>");

        assertThat(outcomeOf("<r>" + records + "</r>", Framing.NONE)).contains("filler");
    }

    @Test
    void documentsInABulkFile() {
        String documents = repeated(n -> "<d><id>" + n + "</id>" + (n == 6_000 ? "<late/>" : "") + FILLER + "</d>\n");

        assertThat(outcomeOf(documents, Framing.NONE.multiDocument())).contains("late");
    }

    @Test
    void anotherRootLateInABulkFile() {
        String documents = repeated(n -> n == 6_000 ? "<fault/>\n" : "<d>" + FILLER + "</d>\n");

        assertThat(outcomeOf(documents, Framing.NONE.multiDocument())).contains("6001", "The root element is fault");
    }

    @Test
    void aBrokenRecordLateInTheFile() {
        String records = repeated(n -> "<row>" + FILLER + (n == 6_000 ? "</wrong>\n" : "</row>\n"));

        assertThat(outcomeOf("<r>" + records + "</r>", Framing.NONE)).contains("6001", "expected </row>");
    }

    private static String repeated(IntFunction<String> record) {
        StringBuilder all = new StringBuilder();
        for (int n = 0; all.length() < SIZE; n++) {
            all.append(record.apply(n));
        }
        return all.toString();
    }

    /** Returns the saved schema or the error, which must not depend on the threads. */
    private static String outcomeOf(String document, Framing framing) {
        Source sample = Source.of(document.getBytes(UTF_8)).framed(framing);
        String alone = outcomeOf(sample, 1);
        assertThat(outcomeOf(sample, 3)).isEqualTo(alone);
        return alone;
    }

    private static String outcomeOf(Source sample, int threads) {
        try {
            ByteArrayOutputStream saved = new ByteArrayOutputStream();
            HierarchicalSchema.fromSamples(List.of(sample))
                    .settings(Settings.NONE.with(Setting.THREADS, List.of(String.valueOf(threads))))
                    .build()
                    .save(saved);
            return saved.toString(UTF_8);
        } catch (EspalierException e) {
            return e.getMessage();
        }
    }
}
