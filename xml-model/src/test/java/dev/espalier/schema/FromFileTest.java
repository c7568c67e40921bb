package dev.espalier.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FromFileTest {
    private static final String XS = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' ";
    private static final String NOTE = XS + "><xs:element name='note' type='xs:int'/></xs:schema>";

    @TempDir
    Path folder;

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    @Test
    void theContentTellsWhatTheNameDoesNot() throws IOException {
        Path xsd = file("download", "<!--" + " ".repeat(20_000) + "-->" + NOTE);
        Path dtd = file("note.txt", "<!ELEMENT note (#PCDATA)>");
        Path saved = folder.resolve("note.schema");
        HierarchicalSchema.fromFile(xsd)
                .limits(SchemaLimits.DEFAULT.withMaxGroups(7))
                .build()
                .save(saved);

        assertThat(HierarchicalSchema.fromFile(xsd).build().sourceKind()).isEqualTo(SourceKind.XSD);
        assertThat(HierarchicalSchema.fromFile(dtd).build().sourceKind()).isEqualTo(SourceKind.DTD);
        HierarchicalSchema again = HierarchicalSchema.fromFile(saved)
                .rootOf(List.of(Source.ofString("<other/>")))
                .build();
        assertThat(again.root().getLocalPart()).isEqualTo("note");
        assertThat(again.limits().maxGroups()).isEqualTo(7);
    }

    @Test
    void aDocumentWithASchemaInsideIsStillADocument() throws IOException {
        Path export = file("export.xml", "<DataSet>" + NOTE + "<note>1</note></DataSet>");

        assertThat(SchemaFiles.of(export).findFormat()).isEmpty();
    }

    @Test
    void otherJsonIsRefusedAsNoSavedSchema() throws IOException {
        Path json = file("order.schema.json", "{\"type\": \"object\"}");

        assertThat(SchemaFiles.of(json).findFormat()).isEmpty();
        assertThatThrownBy(() -> HierarchicalSchema.fromFile(json)).hasMessageContaining("This is no saved schema");
    }
}
