package dev.espalier.schema;

import static dev.espalier.ValueType.DATE;
import static dev.espalier.ValueType.INT;
import static dev.espalier.ValueType.STRING;
import static dev.espalier.schema.ElementSpec.element;
import static dev.espalier.schema.ElementSpec.recursion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LayoutTest {
    private static final ElementSpec PARTY = element("Party")
            .child("Nm", STRING)
            .child(element("PstlAdr")
                    .child("Ctry", STRING)
                    .child(element("AdrLine").repeating().text(STRING)));
    private static final ElementSpec PAYMENTS = element("Document")
            .child(element("Initn")
                    .child(element("GrpHdr").child("MsgID", STRING))
                    .child(element("PmtInf")
                            .repeating()
                            .attribute("id", INT)
                            .child(PARTY.named("Dbtr"))
                            .child(PARTY.named("Cdtr"))));

    private static SchemaBuilder payments() {
        return HierarchicalSchema.define(PAYMENTS);
    }

    @Test
    void compactFoldsAndShares() {
        assertThat(payments().build()).hasToString("""
                document(_id, _source, grp_hdr_msg_id, _shape)
                pmt_inf(_id, _parent_id, _order, id, dbtr_nm, dbtr_pstl_adr_ctry, cdtr_nm, cdtr_pstl_adr_ctry, _shape)
                adr_line(_id, _parent_id, _order, _parent_group, _path, adr_line, _shape)""");
    }

    @Test
    void perPathHasAGroupForEachRepeatingPath() {
        assertThat(payments().layout(Layout.PER_PATH).build().groups())
                .extracting(Group::path)
                .containsExactly(
                        "/Document",
                        "/Document/Initn/PmtInf",
                        "/Document/Initn/PmtInf/Dbtr/PstlAdr/AdrLine",
                        "/Document/Initn/PmtInf/Cdtr/PstlAdr/AdrLine");
    }

    @Test
    void perElementWithOracleNames() {
        ElementSpec geography = element("GEOGRAPHY_DIM")
                .child(element("country")
                        .repeating()
                        .attribute("COUNTRY_ID", INT)
                        .child(element("region")
                                .repeating()
                                .attribute("REGION_ID", INT)
                                .child(element("city").repeating().attribute("city_id", INT))));

        assertThat(HierarchicalSchema.define(geography)
                        .layout(Layout.PER_ELEMENT)
                        .naming(Naming.ORACLE)
                        .build())
                .hasToString("""
                GEOGRAPHY_DIM(GEOGRAPHY_DIMPK, _SOURCE, _SHAPE)
                COUNTRY(COUNTRYPK, GEOGRAPHY_DIMFK, COUNTRYORDER, COUNTRY_ID, _SHAPE)
                REGION(REGIONPK, COUNTRYFK, REGIONORDER, REGION_ID, _SHAPE)
                CITY(CITYPK, REGIONFK, CITYORDER, CITY_ID, _SHAPE)""");
    }

    @ParameterizedTest
    @CsvSource({"64, 1", "65, 2"})
    void aTypeUsedTwiceFoldsOnlyWhileItIsNarrow(int fields, int groups) {
        ElementSpec wide = element("a")
                .children(IntStream.range(0, fields)
                        .mapToObj(i -> element("f" + i).text(INT))
                        .toList());

        assertThat(HierarchicalSchema.define(element("r").child(wide).child(wide.named("b")))
                        .build()
                        .groups())
                .hasSize(groups);
    }

    @ParameterizedTest
    @EnumSource
    void aCycleEndsInAGroupThatIsItsOwnParent(Layout layout) {
        HierarchicalSchema schema = HierarchicalSchema.define(
                        element("part").child("label", STRING).child(recursion("part")))
                .layout(layout)
                .build();

        assertThat(schema.groups()).hasSize(1);
        assertThat(schema.groupAt("/part/part/part").places())
                .containsExactly(new Group.Place(null, "part"), new Group.Place("part", "part"));
    }

    @Test
    void shapingOnePathLeavesOtherUsesOfItsType() {
        HierarchicalSchema schema = payments()
                .exclude("/Document/Initn/PmtInf/Dbtr/PstlAdr")
                .rename("/Document/Initn/PmtInf", "payment")
                .rename("/Document/Initn/PmtInf/Cdtr", "payee")
                .rename("/Document/Initn/PmtInf/@id", "number")
                .type("/Document/Initn/PmtInf/Cdtr/Nm", DATE)
                .build();

        assertThat(schema.group("payment"))
                .hasToString(
                        "payment(_id, _parent_id, _order, number, dbtr_nm, payee_nm, payee_pstl_adr_ctry, _shape)");
        assertThat(schema.columnAt("/Document/Initn/PmtInf/Cdtr/Nm").type().valueType())
                .isEqualTo(DATE);
        assertThat(schema.columnAt("/Document/Initn/PmtInf/Dbtr/Nm").type().valueType())
                .isEqualTo(STRING);
        assertThat(schema.isPruned()).isTrue();
    }

    @Test
    void selectingKeepsThePathsAndTheRowsAboveThem() {
        assertThat(payments()
                        .select("/Document/Initn/PmtInf/Cdtr/Nm")
                        .select("/Document/Initn/PmtInf/@id")
                        .build())
                .hasToString("""
                document(_id, _source, _shape)
                pmt_inf(_id, _parent_id, _order, id, cdtr_nm, _shape)""");
    }

    @Test
    void pruningKeepsNamesThatAClashGave() {
        SchemaBuilder clashing = HierarchicalSchema.define(
                element("r").attribute("status", STRING).child("status", STRING));

        assertThat(clashing.exclude("/r/status").build().columnAt("/r/@status").name())
                .isEqualTo("status_attr");
    }

    @Test
    void allTextAndRepeating() {
        HierarchicalSchema schema =
                payments().allText().repeating("/Document/Initn/GrpHdr").build();

        assertThat(schema.columnAt("/Document/Initn/PmtInf/@id").type()).isEqualTo(DataType.STRING);
        assertThat(schema.groupAt("/Document/Initn/GrpHdr").name()).isEqualTo("grp_hdr");
    }

    @ParameterizedTest
    @CsvSource({
        "UBLVersionID, ubl_version_id",
        "PostalAddress6, postal_address6",
        "OrderIDs, order_ids",
        "net.flow-x, net_flow_x",
        "_id, id",
        "Größe, größe"
    })
    void namesAreSnakeCase(String element, String column) {
        assertThat(HierarchicalSchema.define(element("r").child(element, INT))
                        .build()
                        .columnAt("/r/" + element)
                        .name())
                .isEqualTo(column);
    }

    @Test
    void mistakesSayWhatWasMeant() {
        HierarchicalSchema schema = payments().build();

        assertThatThrownBy(payments().exclude("/Document/Initn/PmtInfo")::build)
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("Did you mean \"PmtInf\"?");
        assertThatThrownBy(() -> schema.group("pmtinf"))
                .hasMessage("There is no group \"pmtinf\". Did you mean \"pmt_inf\"?");
        assertThatThrownBy(() -> schema.groupAt("/Document/Initn/PmtInf/Dbtr"))
                .hasMessageContaining("Ask for the rows at /Document/Initn/PmtInf");
        assertThatThrownBy(() -> payments().rename("/Document", "../x")).hasMessageContaining("is no valid name");
        assertThatThrownBy(
                        HierarchicalSchema.define(element("r").child("a", INT).child("a", INT))::build)
                .hasMessageContaining("declares \"a\" twice");
    }
}
