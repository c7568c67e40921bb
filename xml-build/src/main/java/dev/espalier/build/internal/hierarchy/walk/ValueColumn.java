package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataType;
import dev.espalier.Framing;
import dev.espalier.ValueFormat;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Slot;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An attribute or a text of an element, and the column that holds it. What each value needs of the field's type is
 * repeated here, where it is at hand.
 */
record ValueColumn(
        Field field,
        int column,
        String label,
        ElementName name,
        boolean isMarkup,
        boolean isCData,
        boolean isQName,
        @Nullable ValueFormat format,
        BitSet variants) {
    /** XML text that an object gives, whatever the type of its place. */
    static final ValueColumn XML =
            of(Field.text(DataType.MARKUP), Slot.NO_COLUMN, "", false, new ElementName(Field.TEXT, ""));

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
                        prefixes.ofAttribute(slot.node().attributes().get(i).name())))
                .filter(cell -> cell.column != Slot.NO_COLUMN
                        || (cell.field.required() && !cell.field.shaping().excluded()))
                .toArray(ValueColumn[]::new);
    }

    static ValueColumn[] ofTexts(Slot slot, Set<Integer> cdataColumns) {
        return IntStream.range(0, slot.textColumns().size())
                .mapToObj(i -> of(
                        slot.node().texts().get(i),
                        slot.textColumns().get(i),
                        "",
                        cdataColumns.contains(slot.textColumns().get(i)),
                        XML.name))
                .filter(cell -> cell.column != Slot.NO_COLUMN)
                .toArray(ValueColumn[]::new);
    }

    private static ValueColumn of(Field field, int column, String label, boolean cdata, ElementName name) {
        boolean markup = field.type().form() == DataType.Form.MARKUP;
        return new ValueColumn(
                field,
                column,
                label,
                name,
                markup && !cdata,
                cdata,
                field.type().form() == DataType.Form.QNAME,
                field.type().format(),
                XsiTypes.asBits(field.variants()));
    }

    boolean inAllVariants() {
        return variants.isEmpty();
    }

    boolean belongsTo(int variant) {
        return inAllVariants() || variants.get(variant);
    }
}
