package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataType;
import dev.espalier.Framing;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Slot;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** An attribute or a text of an element, and the column that holds it. */
record ValueColumn(
        Field field, int column, String label, ElementName name, boolean isMarkup, boolean isCData, BitSet variants) {

    private static final ValueColumn[] NONE = {};

    /** Returns those that have a column, and the required ones that have none so that they are missed. */
    static ValueColumn[] ofAttributes(Slot slot, SchemaPrefixes prefixes) {
        if (slot.attributeColumns().isEmpty()) {
            return NONE;
        }
        List<String> labels = Labels.ofAttributes(prefixes.graph(), slot.node());
        return IntStream.range(0, labels.size())
                // The values of an envelope are no part of the document.
                .filter(i -> !slot.node()
                        .attributes()
                        .get(i)
                        .name()
                        .getNamespaceURI()
                        .equals(Framing.ENVELOPE_NAMESPACE))
                .mapToObj(i -> of(
                        slot.node().attributes().get(i),
                        slot.attributeColumns().get(i),
                        labels.get(i),
                        false,
                        prefixes))
                .filter(cell -> cell.column != Slot.NO_COLUMN
                        || (cell.field.required() && !cell.field.shaping().excluded()))
                .toArray(ValueColumn[]::new);
    }

    static ValueColumn[] ofTexts(Slot slot, SchemaPrefixes prefixes, Set<Integer> cdataColumns) {
        return IntStream.range(0, slot.textColumns().size())
                .mapToObj(i -> of(
                        slot.node().texts().get(i),
                        slot.textColumns().get(i),
                        "",
                        cdataColumns.contains(slot.textColumns().get(i)),
                        prefixes))
                .filter(cell -> cell.column != Slot.NO_COLUMN)
                .toArray(ValueColumn[]::new);
    }

    private static ValueColumn of(Field field, int column, String label, boolean cdata, SchemaPrefixes prefixes) {
        boolean markup = field.type().form() == DataType.Form.MARKUP;
        return new ValueColumn(
                field,
                column,
                label,
                prefixes.ofAttribute(field.name()),
                markup && !cdata,
                cdata,
                XsiTypes.asBits(field.variants()));
    }

    boolean inAllVariants() {
        return variants.isEmpty();
    }

    boolean belongsTo(int variant) {
        return inAllVariants() || variants.get(variant);
    }
}
