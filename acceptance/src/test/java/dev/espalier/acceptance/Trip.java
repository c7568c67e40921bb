package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaFiles;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Short ways from text to rows and back. */
final class Trip {
    private Trip() {}

    static List<Source> sources(String... documents) {
        return Stream.of(documents).map(Source::ofString).toList();
    }

    static SchemaBuilder inferred(String... documents) {
        return HierarchicalSchema.fromSamples(sources(documents));
    }

    /** Starts a schema from the declarations of an XSD, in which XSD's names have the prefix x. */
    static SchemaBuilder declared(String declarations) {
        return HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(
                "<x:schema xmlns:x='http://www.w3.org/2001/XMLSchema'>" + declarations + "</x:schema>")));
    }

    static HierarchicalSchema reloaded(HierarchicalSchema schema) {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        schema.save(saved);
        return HierarchicalSchema.load(Source.of(saved.toByteArray()));
    }

    /** Flattens with the schema as it is after saving and loading it. */
    static FlattenedRows rows(HierarchicalSchema schema, String document) {
        return Flattener.of(reloaded(schema)).flatten(Source.ofString(document));
    }

    /** Flattens a document, checks that it builds back, and returns its rows. */
    static FlattenedRows surviving(HierarchicalSchema schema, String document) {
        FlattenedRows rows = rows(schema, document);
        RoundTripOracle.of(null)
                .assertSame(
                        document.getBytes(UTF_8),
                        HierarchyBuilder.of(schema).from(rows).asString().getBytes(UTF_8),
                        document);
        return rows;
    }

    /** Returns the text of every cell that holds data. */
    static List<String> values(RowGroups rows) {
        return rows.stream()
                .flatMap(RowGroup::stream)
                .flatMap(row -> row.group().columns().stream()
                        .filter(column -> !column.isGenerated())
                        .map(column -> row.getString(column.name())))
                .filter(Objects::nonNull)
                .toList();
    }
}
