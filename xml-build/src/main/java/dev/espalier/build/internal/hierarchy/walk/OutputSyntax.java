package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.ValueFormat;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentValidator;
import java.util.function.BiConsumer;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The syntax that a walk writes in. A value that it cannot carry throws a {@link DataException} without a place. */
public abstract class OutputSyntax {
    OutputSyntax() {}

    /**
     * Starts an element.
     *
     * @param use where it occurs, which gives its name
     * @param content what it can hold; not the same as its use if it is a row's own element
     * @param type its {@code xsi:type}
     */
    abstract void start(ElementPlan use, ElementPlan content, @Nullable QName type, ShapeNotes.About notes);

    /** Lends a cell that is not null, as the document wrote it or else as its type does. */
    Chars valueOf(PendingRow row, ValueColumn cell) {
        Chars value = row.text(cell.column());
        String written = row.notes == null ? null : row.notes.spellingOf(cell, value);
        ValueFormat format = cell.format();
        if (written == null && format != null) {
            written = format.print(value);
        }
        return written == null ? value : new Chars().set(written);
    }

    abstract void attribute(ElementPlan content, ValueColumn cell, Chars value);

    abstract void nil(String value);

    /** Writes text, which is white space that no cell holds if the cell is null. */
    abstract void text(@Nullable ValueColumn cell, Chars value);

    /** Says that the element has no more attributes. */
    void endAttributes() {}

    abstract void end();

    /** Writes an element that has a value and nothing else. */
    void leaf(ElementPlan use, ElementPlan content, ValueColumn cell, Chars value) {
        start(use, content, null, ShapeNotes.About.NOTHING);
        text(cell, value);
        end();
    }

    /** Tells where the elements that are written from now on come from, and returns their validator if there is one. */
    public @Nullable DocumentValidator validatorFor(DocumentValidator.Place place) {
        return null;
    }

    /** Returns whether elements of one name must stand together, as the items of a JSON array do. */
    abstract boolean gathersNames();

    /** Returns whether {@link #handOver} can be used. */
    boolean hasWorkers() {
        return false;
    }

    /** Has another thread write the next children of the open element; see {@link DocumentWriter#handOver}. */
    void handOver(BiConsumer<OutputSyntax, Boolean> children) {
        throw new UnsupportedOperationException();
    }

    /** Gives the name of the XML entry that starts next. JSON writes it among the attributes. */
    void nameEntry(String namespace, String localName) {}
}
