package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.sql.SqlTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RefusedRowsTest {
    private static final HierarchicalSchema SCHEMA =
            HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
              <xs:element name="r"><xs:complexType><xs:sequence>
                <xs:element name="code" maxOccurs="9"><xs:simpleType>
                  <xs:restriction base="xs:string"><xs:maxLength value="3"/></xs:restriction>
                </xs:simpleType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>"""))).build();
    private static final List<Source> SOURCES = List.of(
            Source.ofString("<r><code>EUR</code><code>EURO</code><code>USD</code></r>")
                    .named("long.xml"),
            Source.ofString("<r><code>GBP</code></r>").named("good.xml"));

    private final List<String> held = new ArrayList<>();

    /** Holds what typed columns do. */
    private final RowSink sink = new RowSink() {
        @Override
        public void accept(RowBatch batch) {
            SqlTable.of(batch.group()).rowsOf(batch);
            for (Row row : batch) {
                if (batch.group().equals(Reject.GROUP)) {
                    Reject reject = Reject.of(row);
                    held.add("reject " + reject.location() + " "
                            + reject.location().path() + " " + reject.text());
                } else if (batch.group().name().equals("code")) {
                    held.add(row.getString("."));
                }
            }
        }

        @Override
        public void abort(Source source) {
            held.clear();
        }
    };

    @Test
    void aRefusedValueFailsWithItsSource() {
        assertThatThrownBy(() -> Flattener.of(SCHEMA).flatten(SOURCES, sink))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("long.xml: Column \"code\" of \"code\" cannot hold \"EURO\"");
    }

    @Test
    void aRefusedValueIsSetAside() {
        Report report =
                Flattener.builder(SCHEMA).badValues(OnProblem.REJECT).build().flatten(SOURCES, sink);
        assertThat(held).containsExactly("EUR", null, "USD", "reject long.xml /r/code EURO", "GBP");
        assertThat(report.rejects()).isOne();
        assertThat(report.rows()).containsEntry("code", 4L);
    }

    @Test
    void aRefusedValueIsCounted() {
        Report report =
                Flattener.builder(SCHEMA).badValues(OnProblem.IGNORE).build().flatten(SOURCES, sink);
        assertThat(held).containsExactly("EUR", null, "USD", "GBP");
        assertThat(report.ignored()).isEqualTo(Map.of("/r/code", 1L));
    }

    @Test
    void aRefusedValueMakesItsSourceBad() {
        Report report =
                Flattener.builder(SCHEMA).badSources(OnProblem.REJECT).build().flatten(SOURCES, sink);
        assertThat(held).containsExactly("reject long.xml  ", "GBP");
        assertThat(report.skippedSources()).isOne();
        assertThat(report.rows()).containsEntry("code", 1L);
    }

    @Test
    void theRejectOfTextThatCannotBeStoredShowsItEscaped() {
        Source json = Source.ofString("{\"a\":\"x\\ud800\"}").named("half.json");
        Flattener.builder(HierarchicalSchema.fromSamples(json).build())
                .badValues(OnProblem.REJECT)
                .build()
                .flatten(json, sink);
        assertThat(held).containsExactly("reject half.json /root/a x\\uD800");
    }
}
