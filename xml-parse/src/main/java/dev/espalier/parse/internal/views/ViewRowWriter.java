package dev.espalier.parse.internal.views;

import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import org.jspecify.annotations.Nullable;

/** Writes settled rows, or the objects that they stand for, into the batches of a pass. */
final class ViewRowWriter {
    private final Batches batches;
    private final DocumentReader reader;
    private final ValueWriter values;
    private final ObjectAssembler objects;
    private final String source;
    private long rows;

    ViewRowWriter(Pass pass, DocumentReader reader) {
        this.batches = pass.batches();
        this.reader = reader;
        this.values = new ValueWriter(pass);
        this.objects = new ObjectAssembler(pass, reader, values);
        this.source = pass.source().name();
    }

    /** Returns the number of rows so far, in all views. */
    long rows() {
        return rows;
    }

    ObjectAssembler objects() {
        return objects;
    }

    /** Writes a row of a view, given a scope for each level of its table. */
    void write(int view, ViewTable table, @Nullable MatchScope[] scopes) {
        rows++;
        if (table.spec.objects() != null) {
            batches.addObject(objects.make(table, scopes), reader.bytesRead());
            return;
        }
        OpenRow row = batches.open(view);
        for (MatchScope scope : scopes) {
            if (scope != null) {
                values.setCells(row, scope);
            }
        }
        for (int i = 0; i < table.sourceColumns.size(); i++) {
            row.table().setString(row.index(), table.sourceColumns.get(i), source);
        }
        batches.close();
    }
}
