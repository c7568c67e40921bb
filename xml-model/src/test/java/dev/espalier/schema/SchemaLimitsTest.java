package dev.espalier.schema;

import static dev.espalier.schema.ElementSpec.element;
import static dev.espalier.schema.ElementSpec.recursion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.LimitException;
import dev.espalier.SchemaLimits;
import dev.espalier.ValueType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SchemaLimitsTest {
    private static List<ElementSpec> many(int count, IntFunction<ElementSpec> each) {
        return IntStream.range(0, count).mapToObj(each).toList();
    }

    private static SchemaBuilder withElements(int elements) {
        return HierarchicalSchema.define(element("r")
                .children(many(elements - 1, i -> element("e" + i).text(ValueType.INT))));
    }

    /** A hundred groups of a hundred attributes, and the rest on the root. */
    private static SchemaBuilder withFields(int groups, int fields) {
        ElementSpec root = element("r")
                .children(many(groups, i -> withAttributes(element("g" + i).repeating(), fields / groups)));
        return HierarchicalSchema.define(withAttributes(root, fields % groups));
    }

    private static ElementSpec withAttributes(ElementSpec element, int count) {
        ElementSpec result = element;
        for (int i = 0; i < count; i++) {
            result = result.attribute("a" + i, ValueType.STRING);
        }
        return result;
    }

    private static SchemaBuilder withGroups(int groups) {
        return HierarchicalSchema.define(element("r")
                .children(many(groups - 1, i -> element("g" + i).repeating().text(ValueType.INT))));
    }

    private static ElementSpec chain(int depth) {
        ElementSpec element = element("e" + depth).text(ValueType.INT);
        for (int level = depth - 1; level > 0; level--) {
            element = element("e" + level).child(element);
        }
        return element;
    }

    @Test
    void elementsStayBelowTenThousand() {
        assertThat(withElements(9_999).build().counts().elements()).isEqualTo(9_999);
        assertThatThrownBy(withElements(10_000)::build)
                .isInstanceOf(LimitException.class)
                .hasMessage("""
                The schema of r is too large:
                  10,000 elements, where the limit is 9,999 (setting maxElements); the most are in /r (9,999)
                Select or exclude paths, keep only what samples use, or raise the limit.""");
    }

    @Test
    void fieldsGoUpToTenThousand() {
        assertThat(withFields(100, 10_000).build().counts().fields()).isEqualTo(10_000);
        assertThatThrownBy(withFields(100, 10_001)::build)
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("10,001 fields, where the limit is 10,000", "/r/g0 (100)");
    }

    @Test
    void groupsGoUpToFiveHundred() {
        assertThat(withGroups(500).build().groups()).hasSize(500);
        assertThatThrownBy(withGroups(501)::build)
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("501 groups, where the limit is 500");
    }

    @Test
    void depthGoesUpToTwenty() {
        assertThat(HierarchicalSchema.define(chain(20)).build().counts().depth())
                .isEqualTo(20);
        assertThatThrownBy(HierarchicalSchema.define(chain(21))::build)
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("21 levels of depth, where the limit is 20")
                .hasMessageContaining("e1 > e2 > e3");
    }

    @Test
    void aCycleIsOneLevel() {
        ElementSpec cycle = element("a")
                .child(element("b").child(element("c").child(recursion("a")).child("leaf", ValueType.INT)));

        assertThat(HierarchicalSchema.define(element("r").child(cycle))
                        .build()
                        .counts()
                        .depth())
                .isEqualTo(3);
    }

    @Test
    void everyLimitCanBeRaised() {
        SchemaLimits raised = SchemaLimits.DEFAULT
                .withMaxElements(10_000)
                .withMaxFields(10_001)
                .withMaxGroups(501)
                .withMaxDepth(21);

        assertThat(List.of(
                        withElements(10_000),
                        withFields(100, 10_001),
                        withGroups(501),
                        HierarchicalSchema.define(chain(21))))
                .allSatisfy(builder ->
                        assertThat(builder.limits(raised).build().limits()).isEqualTo(raised));
    }

    @Test
    void theErrorListsEveryLimitPassed() {
        SchemaBuilder builder = withFields(3, 6).limits(new SchemaLimits(2, 2, 2, 1, 1, 1));

        assertThatThrownBy(builder::build).hasMessageContainingAll("4 elements", "6 fields", "4 groups", "2 levels");
    }

    @Test
    void shapingCannotTakeASchemaPastItsLimits() {
        HierarchicalSchema schema =
                withElements(3).limits(SchemaLimits.DEFAULT.withMaxGroups(1)).build();

        assertThatThrownBy(schema.toBuilder().repeating("/r/e0")::build).isInstanceOf(LimitException.class);
    }

    @Test
    void pruningBringsASchemaWithinItsLimits() {
        assertThat(withGroups(501).exclude("/r/g7").build().groups()).hasSize(500);
    }

    @ParameterizedTest
    @CsvSource({"101, 5001, true", "101, 5000, false", "100, 5001, false"})
    void warnsOverFiveThousandPortsAndAHundredGroups(int groups, int ports, boolean warns) {
        int generated = 3 + 4 * (groups - 1);
        HierarchicalSchema schema = withFields(groups - 1, ports - generated).build();

        assertThat(schema.counts().ports()).isEqualTo(ports);
        assertThat(schema.groups()).hasSize(groups);
        assertThat(schema.warnings()).hasSize(warns ? 1 : 0);
        assertThat(schema.toBuilder()
                        .limits(SchemaLimits.DEFAULT.withWarningOver(10, 10))
                        .build()
                        .warnings())
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"PER_PATH", "PER_ELEMENT"})
    void aSchemaWithABillionPathsIsRefusedWithoutExpandingThem(Layout layout) {
        ElementSpec level = element("leaf").text(ValueType.INT);
        for (int i = 0; i < 15; i++) {
            ElementSpec below = level;
            level = element("level").children(many(4, n -> below.named("c" + n)));
        }
        SchemaBuilder builder = HierarchicalSchema.define(level);

        assertThat(builder.build().groups()).hasSizeLessThan(20);
        assertThatThrownBy(builder.layout(layout)::build)
                .isInstanceOf(LimitException.class)
                .hasMessageContainingAll("at least", "use the compact layout");
    }
}
