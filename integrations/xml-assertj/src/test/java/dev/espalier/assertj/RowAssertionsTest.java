package dev.espalier.assertj;

import static dev.espalier.assertj.EspalierAssertions.assertThat;
import static dev.espalier.assertj.Orders.ROWS;
import static dev.espalier.assertj.Orders.SCHEMA;
import static dev.espalier.assertj.Orders.fails;
import static dev.espalier.assertj.Orders.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowAssertionsTest {
    private static RowGroup column(ValueType type, List<?> values) {
        Group group = Group.of("t", List.of(Column.of("v", type)));
        RowBatchBuilder rows = RowBatch.builder(group);
        values.forEach(value -> rows.row().set(0, value));
        return RowGroup.of(group, List.of(rows.build()));
    }

    @Test
    void whatIsTruePasses() {
        assertThat(ROWS)
                .hasNoOrphans()
                .at("/orders/order")
                .hasRowCount(2)
                .hasValues("@id", 1001, "1002")
                .hasValues("note", "Leave at the side door", (Object[]) null)
                .rowWhere("note", null)
                .hasValue("placed", OffsetDateTime.parse("2026-03-02T17:40:00Z"))
                .children("line")
                .isEqualToCsv("""
                        price/@currency, item,                 qty, price, _order

                        EUR,             "Film, 36 exposures", 3,   11.90, 1
                        """)
                .matchesCsv("qty\n3")
                .row(0)
                .hasValue("price", new BigDecimal("11.90"));
        assertThat(ROWS.group("line").filter(row -> false)).isEmpty().isEqualToCsv("qty,item");
    }

    @Test
    void csvFailsWithATableThatShowsColumnsLeftOut() {
        fails(() -> assertThat(ROWS).group("line").matchesCsv("qty,price\n2,4.5\n1,189.00\n3,11.90\n4,1"), """
                The rows of line differ (- expected, + actual):
                  | qty | price  |
                - | 2   | 4.5    |
                + | 2   | 4.50   |
                  | 1   | 189.00 |
                  | 3   | 11.90  |
                - | 4   | 1      |""");
        fails(() -> assertThat(ROWS).group("order").row(1).children("line").isEqualToCsv("qty,price\n3,11.90"), """
                The rows of line differ (- expected, + actual):
                  | qty | price | item               | price_currency |
                - | 3   | 11.90 |                    |                |
                + | 3   | 11.90 | Film, 36 exposures | EUR            |""");
    }

    @Test
    void nullEmptyAndInvisibleTextAreToldApart() {
        RowGroup texts = column(ValueType.STRING, Arrays.asList(null, "", " a", "b\u00a0\n", "100%"));
        assertThat(texts).isEqualToCsv("v\n\n\"\"\n\" a\"\n\"b\u00a0\n\"\n100%\n");
        fails(() -> assertThat(texts).hasValues("v", "null", "a", "b \\n", "100%"), """
                The rows of t differ (- expected, + actual):
                  | v         |
                - | "null"    |
                - | a         |
                - | b \\\\n     |
                + |           |
                + | ""        |
                + | " a"      |
                + | b\\u{A0}\\n |
                  | 100%      |""");
    }

    @Test
    void aLongTableShowsOnlyWhatIsAroundTheChanges() {
        RowGroup numbers =
                column(ValueType.INT, IntStream.range(0, 5_000).boxed().toList());
        String csv = IntStream.range(0, 5_000)
                .mapToObj(i -> i == 4_000 ? "x" : "" + i)
                .collect(Collectors.joining("\n", "v\n", ""));
        fails(() -> assertThat(numbers).isEqualToCsv(csv), """
                The rows of t differ (- expected, + actual):
                  | v    |
                  … 3998 equal
                  | 3998 |
                  | 3999 |
                - | x    |
                + | 4000 |
                  | 4001 |
                  | 4002 |""");
        assertThat(failureOf(() -> assertThat(numbers).isEqualToCsv("v")))
                .hasLineCount(63)
                .endsWith("… and more");
    }

    @Test
    void countsAndLookUpsFailWithTheRows() {
        RowGroup twins = column(ValueType.INT, List.of(7, 7));
        String table = "t (2 rows)\n| v |\n| 7 |\n| 7 |";
        fails(() -> assertThat(twins).hasRowCount(1), "Expected 1 row, but found " + table);
        fails(() -> assertThat(twins).isEmpty(), "Expected 0 rows, but found " + table);
        fails(() -> assertThat(twins).row(2), "Expected a row at index 2, but found " + table);
        fails(() -> assertThat(twins).rowWhere("v", 7), "Expected one row where v is 7, but found 2 in " + table);
        fails(() -> assertThat(twins).rowWhere("v", 7.5), "Expected one row where v is 7.5, but found 0 in " + table);
        fails(
                () -> assertThat(twins).as("twins").row(0).hasValue("v", null),
                "[twins] Expected v to be null, but it is 7 in t{v=7}");
    }

    @Test
    void aWrongNameFailsRatherThanFindsNothing() {
        assertThat(failureOf(() -> assertThat(ROWS).group("lines"))).contains("Did you mean \"line\"?");
        assertThat(failureOf(() -> assertThat(ROWS).at("/orders/ordre"))).contains("ordre");
        assertThat(failureOf(() -> assertThat(ROWS).group("line").matchesCsv("prise")))
                .contains("Did you mean \"price\"?");
        fails(
                () -> assertThat(ROWS).group("orders").row(0).children("line"),
                "Group \"line\" is no child of \"orders\"");
    }

    @ParameterizedTest
    @ValueSource(longs = {99, 1, -1})
    void aRowWhoseParentIsMissingOrOfAnotherGroupIsAnOrphan(long parent) {
        RowBatch lines = RowBatch.builder(SCHEMA.group("line"))
                .row()
                .set("_id", 2)
                .set("_parent_id", parent < 0 ? null : parent)
                .build();
        RowGroups rows = RowGroups.of(
                SCHEMA.groups(),
                List.of(
                        RowBatch.builder(SCHEMA.group("orders"))
                                .row()
                                .set("_id", 1)
                                .build(),
                        lines));
        fails(
                () -> assertThat(rows).hasNoOrphans(),
                "Expected no orphans, but these rows have no parent:\n" + rows.group("line"));
    }

    @Test
    void aMistakeInTheTestIsNoFailedAssertion() {
        assertThatThrownBy(() -> assertThat(ROWS).group("line").matchesCsv("qty,item\n2,Lens cap, 49 mm"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("Put a value with a comma in double quotes");
        assertThatThrownBy(() -> assertThat(ROWS).group("line").matchesCsv(""))
                .isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> assertThat(ROWS.group("order").row(0)).children("line"))
                .isInstanceOf(IllegalStateException.class);
    }
}
