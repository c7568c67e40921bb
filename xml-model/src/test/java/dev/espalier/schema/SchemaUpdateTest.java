package dev.espalier.schema;

import static dev.espalier.schema.Samples.CASES;
import static dev.espalier.schema.Samples.infer;
import static dev.espalier.schema.Samples.outline;
import static dev.espalier.schema.Samples.reloaded;
import static dev.espalier.schema.Samples.saved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.SchemaException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchemaUpdateTest {
    @Test
    void marksWhatWouldBreakAConsumer() {
        Path files = CASES.resolve("data-outgrows-the-sample");
        HierarchicalSchema schema = reloaded(
                HierarchicalSchema.fromSamples(files.resolve("sample.xml")).build());

        SchemaUpdate update = schema.update(HierarchicalSchema.fromSamples(files.resolve("input.xml")));

        assertThat(update.isBreaking()).isTrue();
        assertThat(update).hasToString("""
                BREAKING: Element grade now repeats (/lots/lot/grade)
                BREAKING: Column lot.weight changes from long to string (/lots/lot/weight)
                BREAKING: Column lot.grade moves to grade.grade (/lots/lot/grade)
                Column lot.hazard is added (/lots/lot/hazard)
                Group grade is added (/lots/lot/grade)""");
    }

    @Test
    void theOldSchemaStaysAsItWas() {
        HierarchicalSchema schema = infer("<r><a>1</a></r>").build();
        String before = saved(schema);
        assertThat(schema.update(infer("<r><a>x</a><b/></r>")).changes()).hasSize(2);
        assertThat(saved(schema)).isEqualTo(before);
        assertThat(schema.update(infer("<r/>"))).hasToString("No changes");
    }

    @Test
    void namesAndShapingStayThoughANewcomerHasTheBetterClaim() {
        HierarchicalSchema schema =
                infer("<r><a><b/><c/></a><d/></r>").rename("/r/d", "mine").build();

        SchemaUpdate update = reloaded(schema).update(infer("<r><a_b/></r>"));

        assertThat(update.isBreaking()).isFalse();
        assertThat(update.schema().columnAt("/r/a/b").name()).isEqualTo("a_b");
        assertThat(update.schema().columnAt("/r/d").name()).isEqualTo("mine");
        assertThat(reloaded(update.schema()).groups()).isEqualTo(update.schema().groups());
    }

    @Test
    void aNameStaysWithItsElementWhenANewcomerTakesOverItsPath() {
        HierarchicalSchema schema = infer("<r xmlns:atom='urn:a'><atom:link>1</atom:link><atom:id/></r>")
                .exclude("/r/id")
                .build();

        SchemaUpdate update = schema.update(infer("<r><link>x</link><id/></r>"));

        assertThat(update.schema().columnAt("/r/atom:link").name()).isEqualTo("link");
        assertThat(update.changes()).extracting(SchemaChange::path).containsExactly("/r/link", "/r/link", "/r/id");
        assertThat(update.isBreaking()).isFalse();
    }

    @Test
    void aNewSampleNeverRemovesAPath() {
        assertThat(updated("<r><p><b/></p></r>", "<r><p>now <b/> it is <b/> prose</p></r>"))
                .containsExactly("r(p)", "b(.)");
        assertThat(updated("<r><a/></r>", "<r><a><b/></a></r>")).containsExactly("r(a a/b)");
        assertThat(updated("<r><a/></r>", "<r><a>1</a></r>")).containsExactly("r(a)");
        assertThat(updated("{'m':{'12':1}}", "{'m':{'name':2}}")).containsExactly("root()", "m(.:long @key)");
        String many = IntStream.range(0, 1_100).mapToObj(i -> "'k" + i + "':1").collect(Collectors.joining(","));
        assertThat(updated("{'m':{'a':1}}", "{'m':{" + many + "}}"))
                .containsExactly("root(m/a:long)", "m(.:long @key)");
    }

    @Test
    void needsTheKindOfSourceThatItWasMadeFrom() {
        assertThatThrownBy(() -> infer("<r/>").build().update(infer("{}")))
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith(
                        "The schema was made from XML samples, so it cannot be updated from JSON samples.");
        assertThatThrownBy(() -> infer("<r/>").build().update(infer("<s/>")))
                .hasMessageContaining("The root element is s, but in the earlier samples it is r.");
    }

    private static List<String> updated(String first, String second) {
        return outline(reloaded(infer(first).build()).update(infer(second)).schema());
    }
}
