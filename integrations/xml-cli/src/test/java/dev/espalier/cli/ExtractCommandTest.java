package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractCommandTest {
    private static final byte[] XML = "<r><i n='007'><t>a,b</t><t/></i><i><t/></i><h>late</h></r>".getBytes(UTF_8);

    @TempDir
    Path folder;

    private static Cli extract(String... options) {
        return Cli.withInput(
                XML,
                Stream.concat(Stream.of("extract", "-", "--row", "/r/i"), Stream.of(options))
                        .toArray());
    }

    @Test
    void printsCsvWithNullApartFromEmpty() {
        assertThat(extract("--column", "n=@n", "t=t[1]", "--column", "h=../h[.='late']")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("n,t,h", "007,\"a,b\",late", ",\"\",late");
    }

    @Test
    void inputsMayFollowTheColumns() throws IOException {
        Path file = Files.write(folder.resolve("day=1.xml"), XML);
        assertThat(Cli.run("extract", "--row", "//h", "--column", "h=.", file)
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("h", "late");
    }

    @Test
    void optionsRefineColumns() {
        assertThat(extract(
                                "--column",
                                "n=@n",
                                "a=t",
                                "b=t",
                                "c=t",
                                "--as",
                                "n=int",
                                "--first",
                                "a",
                                "--joined",
                                "b=+",
                                "--list",
                                "c")
                        .succeeded()
                        .out()
                        .lines())
                .element(1)
                .isEqualTo("7,\"a,b\",\"a,b+\",\"[\"\"a,b\"\",\"\"\"\"]\"");
    }

    @Test
    void severalMatchesAreBadInputAndPrintNothing() {
        Cli cli = extract("--column", "t=t");
        assertThat(cli.refusal()).contains("stdin:1:", "more than one match");
        assertThat(cli.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--column t", "--column t=t[last()]", "--column t=t --first u", "--column t=t t=u"})
    void aWrongViewIsBadUsage(String options) {
        assertThat(extract(options.split(" ")).status()).isEqualTo(2);
    }

    @Test
    void warnsOfAColumnThatNeverMatches() {
        assertThat(extract("--column", "n=@m", "h=../h").succeeded().err())
                .contains("\"n\" has no value")
                .doesNotContain("\"h\"");
    }

    @Test
    void aSchemaCatchesMisspeltPaths() throws IOException {
        Path dtd = Files.writeString(
                folder.resolve("r.dtd"),
                "<!ELEMENT r (i*, h)><!ELEMENT i (t*)><!ELEMENT t (#PCDATA)><!ELEMENT h (#PCDATA)><!ATTLIST i n CDATA 'none'>");
        assertThat(extract("--schema", dtd.toString(), "--column", "n=@n")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("n", "007", "none");
        assertThat(extract("--schema", dtd.toString(), "--column", "n=tt").refusal())
                .contains("Did you mean \"t\"?");
    }

    @Test
    void flattenDenormalizes() throws IOException {
        Path out = folder.resolve("out");
        Cli.withInput(XML, "flatten", "-", "--out", out, "--denormalize").succeeded();
        assertThat(Files.readAllLines(out.resolve("r.csv")))
                .containsExactly(
                        "_id,_parent_id,_group,_source,h,n,t",
                        "3,2,t,stdin,late,007,\"a,b\"",
                        "4,2,t,stdin,late,007,\"\"",
                        "6,5,t,stdin,late,,\"\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--type=//t=int",
                "--exclude=//t",
                "--select=//t",
                "--all-text",
                "--infer-types",
                "--keep-used",
                "--as-xml=//i",
                "--rename=//t=u",
                "--layout=per-path",
                "--max-groups=3",
                "--table-prefix=a"
            })
    void shapingWithoutASchemaIsRefused(String option) {
        Cli refused = extract("--column", "n=@n", option);

        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).contains("no effect on this view (" + option.replaceFirst("=.*", "") + ")");
    }

    @Test
    void shapingAppliesToAGivenSchema() throws IOException {
        Path schema = Files.writeString(
                folder.resolve("r.dtd"),
                "<!ELEMENT r (i*,h)><!ELEMENT i (t*)><!ATTLIST i n CDATA #IMPLIED><!ELEMENT t (#PCDATA)><!ELEMENT h (#PCDATA)>");

        assertThat(extract(
                                "--column",
                                "n=@n",
                                "h=../h",
                                "--schema",
                                schema.toString(),
                                "--type",
                                "//@n=int",
                                "--exclude",
                                "//h")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("n,h", "7,", ",");
    }
}
