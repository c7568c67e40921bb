package dev.espalier.parse;

import static dev.espalier.parse.Documents.bytes;
import static dev.espalier.parse.Hostile.endless;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many inputs here have no end, so only a refusal ends the test; the build caps this module's heap. */
@Timeout(60)
class SafetyTest {
    private static final HierarchicalSchema SCHEMA = Documents.inferred("<r a='x'><v>x</v><v>x</v></r>");
    private static final Flattener FLATTENER =
            Flattener.builder(SCHEMA).unknownContent(OnProblem.IGNORE).build();
    private static final ReadLimits SMALL_VALUES = ReadLimits.DEFAULT.withMaxValueSize(1 << 20);

    /** The first makes Aalto read, the second Woodstox. */
    static Stream<String> prologs() {
        return Stream.of("", "<!DOCTYPE r [<!ATTLIST other a CDATA 'x'>]>");
    }

    private static void assertRefused(Supplier<Source> input, ReadLimits limits, String limit) {
        Flattener flattener = Flattener.builder(SCHEMA)
                .unknownContent(OnProblem.IGNORE)
                .limits(limits)
                .build();
        assertThatThrownBy(() -> flattener.flatten(input.get(), batch -> {}))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining(limit);
    }

    private static void assertRefusedAsSampleToo(Supplier<Source> input, ReadLimits limits, String limit) {
        assertRefused(input, limits, limit);
        assertThatThrownBy(HierarchicalSchema.fromSamples(input.get()).readLimits(limits)::build)
                .isInstanceOf(LimitException.class)
                .hasMessageContaining(limit);
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void nesting(String prolog) {
        assertRefusedAsSampleToo(() -> endless(prolog + "<r>", n -> "<a>"), ReadLimits.DEFAULT, "maxNesting");
        assertThat(FLATTENER
                        .flatten(bytes(prolog + "<r>" + "<a>".repeat(999) + "</a>".repeat(999) + "</r>"))
                        .report()
                        .totalIgnored())
                .isOne();
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void valueSize(String prolog) {
        String filler = "x".repeat(1_000);
        for (String start : List.of("<r><v>", "<r a='", "<r><v><![CDATA[", "<r><!--", "<r><?pi ", "<r><", "<!--")) {
            assertRefusedAsSampleToo(() -> endless(prolog + start, n -> filler), SMALL_VALUES, "maxValueSize");
        }
        assertRefused(() -> endless(prolog + "<r><v>", n -> filler + "<!---->"), SMALL_VALUES, "maxValueSize");
        assertRefused(() -> endless(prolog, n -> "<!--" + filler + "-->"), SMALL_VALUES, "maxValueSize");
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void valueSizeIsExact(String prolog) {
        Flattener flattener = Flattener.builder(SCHEMA)
                .limits(ReadLimits.DEFAULT.withMaxValueSize(10))
                .build();

        assertThat(flattener
                        .flatten(bytes(prolog + "<r a='0123456789'><v>0123456789</v></r>"))
                        .report()
                        .totalRows())
                .isEqualTo(2);
        assertThatThrownBy(() -> flattener.flatten(bytes(prolog + "<r a='0123456789x'/>")))
                .isInstanceOf(LimitException.class);
        assertThatThrownBy(() -> flattener.flatten(bytes(prolog + "<r><v>0123456789x</v></r>")))
                .isInstanceOf(LimitException.class);
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void attributes(String prolog) {
        assertRefusedAsSampleToo(
                () -> endless(prolog + "<r", n -> " a" + n + "=''"), ReadLimits.DEFAULT, "maxAttributes");
        assertRefusedAsSampleToo(
                () -> endless(prolog + "<r", n -> " xmlns:p" + n + "='u'"), ReadLimits.DEFAULT, "maxAttributes");
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void distinctNames(String prolog) {
        assertRefusedAsSampleToo(() -> endless(prolog + "<r>", n -> "<e" + n + "/>"), ReadLimits.DEFAULT, "maxNames");
        assertRefused(() -> endless(prolog + "<r>", n -> "<v a" + n + "=''/>"), ReadLimits.DEFAULT, "maxNames");
        assertRefused(() -> endless(prolog + "<r>", n -> "<v xmlns:p='u" + n + "'/>"), ReadLimits.DEFAULT, "maxNames");
        assertRefused(() -> endless(prolog + "<r>", n -> "<?p" + n + "?>"), ReadLimits.DEFAULT, "maxNames");
    }

    @Test
    void aBareAmpersandIsFoundThoughNoSemicolonEverFollows() {
        assertThatThrownBy(() -> FLATTENER.flatten(endless("<r>\n<v>AT&T</v>", n -> "\n<v>x</v>".repeat(100))))
                .hasMessageStartingWith("stream:2: ")
                .hasMessageContaining("bare &");
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void largeAttachmentsAreRealData(String prolog) {
        String attachment = "QUJD".repeat(1_000_000);

        RowGroups rows = FLATTENER.flatten(bytes(prolog + "<r a='" + attachment + "'><v>" + attachment + "</v></r>"));

        assertThat(List.of(rows.valuesAt("/r/@a"), rows.valuesAt("/r/v"))).allMatch(List.of(attachment)::equals);
    }

    @Test
    void digits() {
        Flattener numbers = Flattener.of(Documents.xsd("<xs:element name='r' type='xs:integer'/>"));

        assertThat(numbers.flatten(bytes("<r>" + "9".repeat(1_000) + "</r>")).valuesAt("/r"))
                .containsExactly(BigInteger.TEN.pow(1_000).subtract(BigInteger.ONE));
        assertThatThrownBy(() -> numbers.flatten(bytes("<r>" + "9".repeat(1_001) + "</r>")))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("maxDigits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lol", "", "<v/>", "<!--c-->"})
    void entitiesThatMultiply(String seed) {
        String entities = "<!ENTITY e0 '" + seed + "'>"
                + IntStream.range(1, 12)
                        .mapToObj(n -> "<!ENTITY e" + n + " '" + ("&e" + (n - 1) + ";").repeat(10) + "'>")
                        .collect(Collectors.joining());

        assertRefusedAsSampleToo(
                () -> bytes("<!DOCTYPE r [" + entities + "]><r>&e11;</r>"), ReadLimits.DEFAULT, "maxAmplification");
        if (!seed.startsWith("<")) {
            assertRefused(
                    () -> bytes("<!DOCTYPE r [" + entities + "]><r a='&e11;'/>"),
                    ReadLimits.DEFAULT,
                    "maxAmplification");
            assertRefused(
                    () -> bytes("<!DOCTYPE r [" + entities + "<!ATTLIST r a CDATA '&e11;'>]><r/>"),
                    ReadLimits.DEFAULT,
                    "maxAmplification");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"]><r><v>%s</v></r>", "]><r a='%s'/>", "<!ATTLIST r a CDATA '%s'>]><r/>"})
    void oneLargeEntityUsedManyTimes(String rest) {
        String xml =
                "<!DOCTYPE r [<!ENTITY e '" + "x".repeat(100_000) + "'>" + rest.replace("%s", "&e;".repeat(50_000));

        assertRefused(() -> bytes(xml), ReadLimits.DEFAULT, "maxAmplification");
    }

    @Test
    void aLargeDefaultOnManyElements() {
        String xml =
                "<!DOCTYPE r [<!ATTLIST v a CDATA '" + "x".repeat(100_000) + "'>]><r>" + "<v/>".repeat(50_000) + "</r>";

        assertRefused(() -> bytes(xml), ReadLimits.DEFAULT, "maxAmplification");
    }

    @Test
    void aQuoteInACommentOfTheDoctypeStartsNoLongToken() {
        Source document = bytes("<!DOCTYPE r [<!-- it's short -->]><r>" + "<v>x</v>".repeat(200_000) + "</r>");

        assertThat(Flattener.builder(SCHEMA)
                        .limits(SMALL_VALUES)
                        .build()
                        .flatten(document, batch -> {})
                        .totalRows())
                .isEqualTo(200_001);
    }

    @Test
    void millionsOfReferencesAreRealData() {
        Source dump = bytes("<!DOCTYPE r [<!ENTITY uuml '&#252;'>]><r>"
                + "<v>M&uuml;&uuml;&uuml;&uuml;ller</v>".repeat(500_000) + "</r>");
        Set<String> values = new HashSet<>();

        FLATTENER.flatten(
                dump,
                batch -> batch.stream()
                        .filter(row -> row.parentId().isPresent())
                        .forEach(row -> values.add(row.getString("v"))));

        assertThat(values).containsExactly("Müüüüller");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE r [<!ENTITY x SYSTEM '%s'>]><r><v>&x;</v></r>",
                "<!DOCTYPE r [<!ENTITY % x SYSTEM '%s'>%x;]><r/>",
                "<!DOCTYPE r SYSTEM '%s'><r><v>&secret;</v></r>"
            })
    void aDocumentOpensNoFileAndNoUrl(String template, @TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret.ent"), "<!ENTITY secret 'hidden value'>");
        Path dtd = Files.writeString(folder.resolve("r.dtd"), "<!ELEMENT r (v*)><!ELEMENT v (#PCDATA)>");
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            for (String target : List.of(
                    secret.toUri().toString(), "secret.ent", "http://127.0.0.1:" + server.getLocalPort() + "/x")) {
                Path document = Files.writeString(folder.resolve("in.xml"), template.replace("%s", target));
                for (Flattener flattener : List.of(
                        FLATTENER, Flattener.of(HierarchicalSchema.fromDtd(dtd).build()))) {
                    assertThatThrownBy(() -> flattener.flatten(document))
                            .isInstanceOf(SyntaxException.class)
                            .hasMessageContaining("entity")
                            .hasMessageNotContaining("hidden value");
                }
            }
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void entitiesOfTheGivenDtdAndItsFilesResolve(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("latin.ent"), "<!ENTITY uuml '&#252;'>");
        Path dtd = Files.writeString(
                folder.resolve("r.dtd"), "<!ENTITY % latin SYSTEM 'latin.ent'>%latin;<!ELEMENT r (#PCDATA)>");

        RowGroups rows = Flattener.of(HierarchicalSchema.fromDtd(dtd).build())
                .flatten(bytes("<!DOCTYPE r SYSTEM 'elsewhere.dtd' [<!ENTITY own 'ber'>]><r>&uuml;&own;</r>"));

        assertThat(rows.valuesAt("/r")).containsExactly("über");
    }

    @ParameterizedTest
    @MethodSource("prologs")
    void theLimitOnAttributesIsExact(String prolog) {
        Source three = bytes(prolog + "<r a='1' b='2' c='3'/>");

        assertRefused(() -> three, ReadLimits.DEFAULT.withMaxAttributes(2), "maxAttributes");
        assertThat(rowsWithin(ReadLimits.DEFAULT.withMaxAttributes(3), three)).isOne();
    }

    @Test
    void aHigherLimitLetsEntitiesGrowFurther() {
        Source growing = bytes(
                "<!DOCTYPE r [<!ENTITY e '" + "x".repeat(1_000) + "'>]><r>" + "<v>&e;</v>".repeat(2_000) + "</r>");

        assertRefused(() -> growing, ReadLimits.DEFAULT, "maxAmplification");
        assertThat(rowsWithin(ReadLimits.DEFAULT.withMaxAmplification(200), growing))
                .isEqualTo(2_001);
    }

    private static long rowsWithin(ReadLimits limits, Source source) {
        return Flattener.builder(SCHEMA)
                .unknownContent(OnProblem.IGNORE)
                .limits(limits)
                .build()
                .flatten(source, batch -> {})
                .totalRows();
    }
}
