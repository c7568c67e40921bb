package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinErrorsTest {
    private static final List<Map<String, String>> ROWS = List.of(Map.of("k", "1"));
    private static final JoinOptions LENIENT = JoinOptions.DEFAULT.withOrphans(JoinOptions.Unmatched.SET_ASIDE);

    private static XmlComposer into(String xml) {
        return XmlComposer.into(Source.ofString(xml));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '"', textBlock = """
            /catalog/categroy[@name=$k]      ~ The nearest path that exists is /catalog/category.
            /Catalog                         ~ The nearest path that exists is /catalog.
            /catalog/lens                    ~ The nearest path that exists is /catalog/category/lens.
            /category[@name=$k]              ~ The nearest path that exists is /catalog/category.
            /catalog/category[@nmae=$k]      ~ The nearest path that exists is /catalog/category/@name.
            /catalog/category[name=$k]       ~ The nearest path that exists is /catalog/category/@name.
            (/catalog/categroy[@name=$k])[1] ~ The nearest path that exists is /catalog/category.
            /catalog/category[@name='?']     ~ as a placeholder, name its key column
            /catalog/category[@name=?]       ~ no key column is named
            /catalog/category[@name=$kk]     ~ Did you mean "k"?
            /catalog/category/@name          ~ rows go under elements
            /                                ~ Add a root first
            /p:catalog                       ~ bound to no namespace
            count(/catalog)                  ~ where nodes are needed
            'a' | /catalog                   ~ where nodes are needed
            /catalog[count(1)]               ~ cannot be evaluated
            /catalog[                        ~ not valid XPath at its end
            /catalog]x                       ~ not valid XPath at "]x"
            /catalog[@a='x]                  ~ not valid XPath
            ""                               ~ not valid XPath
            document('target.xml')/a         ~ document() is not a function of XPath 1.0
            /catalog[evaluate('1')]          ~ evaluate() is not a function of XPath 1.0
            """)
    void wrongPathIsAnErrorEvenIfOrphansAreSetAside(String path, String advice) {
        assertThatThrownBy(() -> into("<catalog><category name='1'><lens/></category></catalog>")
                        .join(path, ROWS, element("e"), LENIENT)
                        .compose())
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void hugeExpressionsAreRefused() {
        for (String path : List.of(
                "(".repeat(4_000) + "/a" + ")".repeat(4_000),
                "/a" + "[a".repeat(60) + "]".repeat(60),
                "/a".repeat(6_000),
                "-".repeat(9_990) + "1")) {
            assertThatThrownBy(() ->
                            XmlComposer.root("a").join(path, ROWS, element("e")).compose())
                    .isInstanceOf(EspalierException.class);
        }
    }

    @Test
    void childrenBeforeTheirParentsAreToldToGoTopDown() {
        assertThatThrownBy(XmlComposer.root("a")
                        .join("/a/b[@k=$k]", ROWS, element("c"))
                        .join("/a", ROWS, element("b").attribute("k"))::compose)
                .hasMessage("The path /a/b[@k=$k] matches nothing yet: \"b\" is only added by join 2 (<b>)."
                        + " Joins go top-down, so join parents before their children.");
    }

    @Test
    void rowsUnderAnEmptyRowSetAreOrphans() {
        Composition composition = XmlComposer.root("a")
                .join("/a", List.of(), element("b").attribute("k"))
                .join("/a/b[@k=$k]", ROWS, element("c"), LENIENT)
                .compose();

        assertThat(composition.rejectedRows())
                .extracting(RejectedRow::reason)
                .containsExactly(RejectedRow.Reason.ORPHAN);
    }

    @Test
    void targetOfSeveralFragmentsIsToldToAddARoot() {
        assertThatThrownBy(into("<a/>\n<a/>")::compose)
                .isInstanceOf(SyntaxException.class)
                .hasMessageContainingAll("string:2", "Add a root first");
        assertThatThrownBy(XmlComposer.root(Fragment.xml(Value.constant("<a/><a/>")))::compose)
                .hasMessageContaining("Add a root first");
        assertThatThrownBy(into(" ")::compose).hasMessageContaining("The target is empty");
    }

    @Test
    void readLimitsHoldForTargetsAndFragments() {
        ReadLimits limits = ReadLimits.DEFAULT.withMaxNesting(3);
        String deep = "<a>".repeat(4) + "</a>".repeat(4);

        assertThatThrownBy(into(deep).readLimits(limits)::compose).isInstanceOf(LimitException.class);
        assertThatThrownBy(
                        XmlComposer.root("r").readLimits(limits).join("/r", List.of(deep), Fragment.xml(Value.row()))
                                ::asString)
                .isInstanceOf(LimitException.class)
                .hasMessageStartingWith("Row 1 of join 1");
    }

    @Test
    void targetAtTheNestingLimitIsJoined() {
        String xml = "<a>".repeat(1_000) + "%s" + "</a>".repeat(1_000);

        assertThat(Dom.xml(into(xml.formatted("1")).join("//a[not(a)][.=$k]", ROWS, element("b"))))
                .isEqualTo(xml.formatted("1<b/>"));
    }

    @Test
    void targetCannotOpenAFile(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "text");

        assertThatThrownBy(into("<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><a>&e;</a>")::compose)
                .hasMessageContaining("may not open files");
    }

    @Test
    void aRowIsCalledWhatItsLabelSays() {
        JoinOptions labelled = JoinOptions.DEFAULT.withRowLabels(row -> "items.csv:" + (row + 2));

        assertThatThrownBy(() -> into("<r><c k='2'/></r>")
                        .join("/r/c[@k=$k]", ROWS, element("e"), labelled)
                        .compose())
                .hasMessageStartingWith("items.csv:2");
    }
}
