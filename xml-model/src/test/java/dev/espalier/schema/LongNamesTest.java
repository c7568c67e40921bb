package dev.espalier.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongNamesTest {
    private static List<String> rootColumns(String sample) {
        return HierarchicalSchema.fromSamples(Source.ofString(sample)).build().groups().get(0).columns().stream()
                .filter(column -> !column.isGenerated())
                .map(Column::name)
                .toList();
    }

    /** Nests the elements of a path around content. */
    private static String at(String path, String... content) {
        int slash = path.indexOf('/');
        String name = slash < 0 ? path : path.substring(0, slash);
        String inner = slash < 0 ? String.join("", content) : at(path.substring(slash + 1), content);
        return "<" + name + ">" + inner + "</" + name + ">";
    }

    @Test
    void aPrefixThatSiblingsShareGoesAndTheRolesStay() {
        String party = at("Name", "x") + at("PostalTradeAddress", at("PostcodeCode", "x"), at("CityName", "x"));
        String invoice = at(
                "CrossIndustryInvoice",
                at("Number", "x"),
                at(
                        "SupplyChainTradeTransaction",
                        at(
                                "ApplicableHeaderTradeAgreement",
                                at("SellerTradeParty", party),
                                at("BuyerTradeParty", party)),
                        at("ApplicableHeaderTradeDelivery", at("ShipToTradeParty", party), at("Note", "x"))));

        assertThat(rootColumns(invoice))
                .containsExactly(
                        "number",
                        "agreement_seller_trade_party_name",
                        "agreement_seller_trade_party_postal_trade_address_postcode_code",
                        "agreement_seller_trade_party_postal_trade_address_city_name",
                        "agreement_buyer_trade_party_name",
                        "agreement_buyer_trade_party_postal_trade_address_postcode_code",
                        "agreement_buyer_trade_party_postal_trade_address_city_name",
                        "delivery_ship_to_trade_party_name",
                        "delivery_ship_to_trade_party_postal_trade_address_postcode_code",
                        "delivery_ship_to_trade_party_postal_trade_address_city_name",
                        "delivery_note");
    }

    @Test
    void wordsThatRepeatAlongThePathGo() {
        String party =
                at("DatiAnagrafici", at("IdFiscaleIVA", at("IdPaese", "x"), at("IdCodice", "x")), at("Regime", "x"))
                        + at("Sede", at("Comune", "x"), at("Nazione", "x"));
        String invoice = at(
                "FatturaElettronica",
                at("Versione", "x"),
                at("FatturaElettronicaHeader", at("CedentePrestatore", party), at("CessionarioCommittente", party)));

        assertThat(rootColumns(invoice))
                .containsExactly(
                        "versione",
                        "cedente_prestatore_dati_anagrafici_id_fiscale_iva_id_paese",
                        "cedente_prestatore_dati_anagrafici_id_fiscale_iva_id_codice",
                        "cedente_prestatore_dati_anagrafici_regime",
                        "cedente_prestatore_sede_comune",
                        "cedente_prestatore_sede_nazione",
                        "cessionario_committente_dati_anagrafici_id_fiscale_iva_id_paese",
                        "cessionario_committente_id_fiscale_iva_id_codice",
                        "cessionario_committente_dati_anagrafici_regime",
                        "cessionario_committente_sede_comune",
                        "cessionario_committente_sede_nazione");
    }

    @Test
    void namesThatFitAreLeftAlone() {
        assertThat(rootColumns(at("Order", at("OrderId", "x"), at("Party", at("PartyName", "x"), at("PartyId", "x")))))
                .containsExactly("order_id", "party_party_name", "party_party_id");
    }

    @Test
    void aHashIsLeftForOneStepThatIsTooLong() {
        String step = "Very".repeat(20);
        assertThat(rootColumns(at("r", at(step + "Old" + step, "x"), at(step + "New" + step, "x"))))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .allSatisfy(name -> assertThat(name).hasSizeLessThan(64).matches("very_.*_[0-9a-f]{4}_.*_very"));
    }

    @Test
    void aGroupOfSeveralElementsIsNamedAfterTheirTypeWithoutTheWordType(@TempDir Path folder) throws IOException {
        String xsd = """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                  <xs:element name="Invoice"><xs:complexType><xs:sequence>
                    <xs:element name="Payee" type="PartyType" maxOccurs="9"/>
                    <xs:element name="Payer" type="PartyType" maxOccurs="9"/>
                  </xs:sequence></xs:complexType></xs:element>
                  <xs:complexType name="PartyType"><xs:attribute name="id"/></xs:complexType>
                </xs:schema>""";

        assertThat(HierarchicalSchema.fromXsd(Files.writeString(folder.resolve("invoice.xsd"), xsd))
                        .build()
                        .groups())
                .extracting(Group::name)
                .containsExactly("invoice", "party");
    }
}
