package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Indentation is passed over by a look at its bytes, which must never be those of some other place. */
class IndentationTest {
    private static final HierarchicalSchema SCHEMA = Documents.xsd("""
            <xs:element name='r'><xs:complexType><xs:sequence>
              <xs:element name='v' type='xs:int' maxOccurs='unbounded'/>
            </xs:sequence></xs:complexType></xs:element>""");
    private static final String RECORDS = "\n      <v>1</v>".repeat(10_000);

    /** The longer declarations end in a later buffer than they start. */
    static Stream<String> heads() {
        return Stream.concat(
                Stream.of("", "\uFEFF", "\n\n<?xml version='1.0'?>"),
                Stream.of(3_975, 4_000, 9_000).map(blanks -> "<?xml version='1.0'" + " ".repeat(blanks) + "?>"));
    }

    @ParameterizedTest
    @MethodSource("heads")
    void textAmongItIsFound(String head) {
        for (int shift = 0; shift < 9_000; shift += 1_001) {
            Source document =
                    Documents.bytes(head + "<r>" + " ".repeat(shift) + RECORDS + "\n  é   <v>1</v>" + RECORDS + "</r>");

            assertThatThrownBy(() -> Flattener.of(SCHEMA).flatten(document))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("é");
        }
    }

    @ParameterizedTest
    @MethodSource("heads")
    void threadsGiveEachRowOnce(String head) {
        Source document = Documents.bytes(head + "<r>" + RECORDS.repeat(2) + "</r>");

        assertThat(Flattener.builder(SCHEMA)
                        .threads(2)
                        .chunkBytes(10_000)
                        .build()
                        .flatten(document)
                        .group("v")
                        .size())
                .isEqualTo(20_000);
    }
}
