package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Xsi;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Writes what an element has before its children: type, attributes, nil and text. Cells win over notes. */
final class ElementOpener {
    private static final Chars EMPTY = new Chars();

    private final OutputSyntax out;
    private final boolean checks;

    private final ErrorLocator errors;

    ElementOpener(OutputSyntax out, boolean checks, ErrorLocator errors) {
        this.out = out;
        this.checks = checks;
        this.errors = errors;
    }

    void open(WalkFrame frame) {
        ShapeNotes.About notes =
                frame.row.notes == null ? ShapeNotes.About.NOTHING : frame.row.notes.about(frame.content);
        try {
            if (frame.content.holdsOnlyChildren && notes.equals(ShapeNotes.About.NOTHING)) {
                frame.checked = checks;
                out.start(frame.use, frame.content, null, notes);
            } else {
                writeCells(frame, notes);
            }
            out.endAttributes();
        } catch (DataException | SchemaException e) {
            throw errors.locate(e, frame, frame.row);
        }
    }

    private void writeCells(WalkFrame frame, ShapeNotes.About notes) {
        PendingRow row = frame.row;
        ElementPlan content = frame.content;
        if (content.entryName != null) {
            nameEntry(row, content.entryName, content.entryNamespace);
        }
        out.start(frame.use, content, typeOf(frame, notes), notes);
        errors.column = Slot.NO_COLUMN;
        frame.checked = checks && !notes.irregular;
        boolean hasEmpty = !notes.emptyAttributes.isEmpty();
        for (ValueColumn attribute : content.attributes) {
            if (!hasEmpty && !attribute.field().required() && !row.has(attribute.column())) {
                continue;
            }
            try {
                writeAttribute(frame, attribute, notes);
            } catch (DataException | SchemaException e) {
                errors.at(attribute.label(), attribute.column());
                throw e;
            }
        }
        ValueColumn text = textOf(frame);
        if (notes.exists) {
            writeAsNoted(frame, text, notes);
        } else if (text != null) {
            out.text(text, out.valueOf(row, text));
        } else if (checks && !content.mixed) {
            requireNoValue(frame);
        }
        errors.column = Slot.NO_COLUMN;
    }

    private void nameEntry(PendingRow row, ValueColumn name, @Nullable ValueColumn namespace) {
        errors.column = name.column();
        if (!row.has(name.column())) {
            throw new DataException("This element takes its name from the row, which has none.");
        }
        String localName = row.text(name.column()).toString();
        out.nameEntry(
                namespace != null && row.has(namespace.column())
                        ? row.text(namespace.column()).toString()
                        : "",
                localName);
    }

    private @Nullable QName typeOf(WalkFrame frame, ShapeNotes.About notes) {
        int typeColumn = frame.content.typeColumn;
        boolean inCell = typeColumn != Slot.NO_COLUMN && frame.row.has(typeColumn);
        String spelling = inCell ? frame.row.text(typeColumn).toString() : notes.type;
        if (spelling == null) {
            return null;
        }
        errors.column = inCell ? typeColumn : frame.row.template().shapeColumn;
        Node node = frame.content.slot.node();
        frame.variant = frame.content.variantNamed(spelling);
        if (frame.variant > 0) {
            return node.subtypes().get(frame.variant - 1);
        }
        QName type = XsiTypes.typeNamed(spelling, node);
        frame.variant = node.subtypes().indexOf(type) + 1;
        return type;
    }

    private void writeAttribute(WalkFrame frame, ValueColumn cell, ShapeNotes.About notes) {
        if (cell.column() != Slot.NO_COLUMN && frame.row.has(cell.column())) {
            if (!cell.belongsTo(frame.variant)) {
                throw XsiTypes.lacks(cell.label(), cell.field().variants(), frame.content.slot.node());
            }
            out.attribute(frame.content, cell, out.valueOf(frame.row, cell));
        } else if (!notes.emptyAttributes.isEmpty()
                && notes.emptyAttributes.contains(cell.label())
                && cell.belongsTo(frame.variant)) {
            out.attribute(frame.content, cell, EMPTY);
        } else if (cell.field().required() && frame.checked && cell.belongsTo(frame.variant)) {
            errors.at(cell.label(), cell.column())
                    .report(
                            new DataException("This attribute is required, but has no value."),
                            frame,
                            frame.row,
                            false);
        }
    }

    private @Nullable ValueColumn textOf(WalkFrame frame) {
        ValueColumn found = null;
        for (ValueColumn text : frame.content.texts) {
            if (frame.row.has(text.column())) {
                errors.column = text.column();
                if (!text.belongsTo(frame.variant)) {
                    throw XsiTypes.lacks("The text", text.field().variants(), frame.content.slot.node());
                }
                found = text;
            }
        }
        return found;
    }

    /** Fails if an element without text needs some: an empty number or date is no value. */
    private void requireNoValue(WalkFrame frame) {
        for (ValueColumn text : frame.content.texts) {
            if (needsValue(text, frame.use) && text.belongsTo(frame.variant)) {
                String reason =
                        "This element needs " + Spelling.describe(text.field().type()) + ", but has no value.";
                errors.at("", text.column()).report(new DataException(reason), frame, frame.row, false);
            }
        }
    }

    static boolean needsValue(ValueColumn text, ElementPlan use) {
        DataType type = text.field().type();
        return type.valueType() != ValueType.STRING
                && type.valueType() != ValueType.BINARY
                && type.form() != DataType.Form.EXACT
                && use.slot.child().defaultValue() == null;
    }

    private void writeAsNoted(WalkFrame frame, @Nullable ValueColumn cell, ShapeNotes.About notes) {
        PendingRow row = frame.row;
        ElementPlan content = frame.content;
        ValueColumn text = cell != null && notes.defaulted && holdsDefault(frame, cell) ? null : cell;
        boolean empty = text == null && row.firstWithin(content.index + 1, content.end) >= content.end;
        if (notes.nil != null) {
            boolean isTrue = Xsi.isTrue(notes.nil);
            if (empty || notes.nilHadContent || !isTrue) {
                out.nil(notes.nil);
                frame.checked &= !isTrue;
            }
        }
        frame.order = notes.order == null ? null : new NotedOrder(notes.order, out, errors);
        Chars value = text == null ? new Chars().set(notes.whiteSpace) : out.valueOf(row, text);
        boolean spread = frame.order != null && frame.order.spreads(value, text);
        if (!spread && (text != null || (empty && value.length() > 0))) {
            out.text(text, value);
        }
    }

    private static boolean holdsDefault(WalkFrame frame, ValueColumn cell) {
        String declared = frame.use.slot.child().defaultValue();
        if (declared == null) {
            return false;
        }
        // The cell holds the default as its type prints it, which need not be how the schema spells it.
        CellTable scratch = new CellTable(new DataType[] {cell.field().type()}, new Footprint());
        boolean typed =
                scratch.set(scratch.addRow(), 0, new Chars().set(declared), Scalar.forDocuments(Integer.MAX_VALUE));
        return (typed ? scratch.getString(0, 0) : declared).contentEquals(frame.row.text(cell.column()));
    }
}
