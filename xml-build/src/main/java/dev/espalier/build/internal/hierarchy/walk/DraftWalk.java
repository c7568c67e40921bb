package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.binding.CellParser;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Writes {@link ElementDraft}s, and checks them as a {@link RowWalk} checks rows. Not thread-safe. */
public final class DraftWalk {
    private static final int STEPS_SHOWN = 20;

    private static final ValueColumn XML = new ValueColumn(
            Field.text(DataType.MARKUP),
            Slot.NO_COLUMN,
            "",
            new ElementName(Field.TEXT, ""),
            true,
            false,
            new BitSet());

    private final OutputSyntax out;
    private final int maxNesting;
    private final boolean checks;
    private final CellParser cells;
    private final Chars chars = new Chars();
    private char[] buffer = new char[128];
    private String failedAt = "";
    private int depth;

    /** How often each bounded child of each open element has occurred. */
    private int[] counts = new int[32];

    private int countsEnd;

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public DraftWalk(OutputSyntax out, ReadLimits limits, boolean checks) {

        this.out = out;
        this.maxNesting = limits.maxNesting();
        this.checks = checks;
        this.cells = new CellParser(limits.maxDigits());
    }

    /** Returns what checks values against their types. */
    public CellParser cells() {
        return cells;
    }

    /** Returns whether children of one name must stand together, whatever the order of a list. */
    public boolean gathersNames() {
        return out.gathersNames();
    }

    /** Returns the path of the element that has failed. */
    public String failedAt() {
        return failedAt;
    }

    /** Writes an element with all that is in it. Its errors have no place; see {@link #failedAt}. */
    public void write(ElementDraft element) {
        try {
            descend();
            ValueColumn onlyText = element.fill(true, this).content.onlyText;
            if (element.shape != null) {
                DraftShape.apply(element.shape, element);
            }
            if (onlyText != null
                    && element.text != null
                    && !element.textIsXml
                    && element.namespaces == null
                    && element.notes == null
                    && depth > 1) {
                out.leaf(element.use, element.content, onlyText, textOf(element.text, onlyText));
            } else if (element.use.isWildcard && onlyText != null) {
                out.leaf(element.use, element.content, onlyText, lend(Objects.requireNonNullElse(element.text, "")));
            } else {
                start(element);
                writeContent(element);
                out.end();
            }
            depth--;
        } catch (DataException e) {
            throw leaving(element.use, e);
        }
    }

    /** Writes the next child of an element whose start tag is written. */
    public void writeChild(ElementDraft parent, ElementDraft child) {
        admit(parent, child.use);
        write(child);
    }

    /** Does the same for a child that has just some text. */
    public void writeChild(ElementDraft parent, int index, String text) {
        ElementPlan use = parent.content.children.get(index);
        ElementPlan content = use.content;
        if (content.onlyText == null) {
            ElementDraft child = parent.newChild(index);
            child.text = text;
            writeChild(parent, child);
            return;
        }
        admit(parent, use);
        try {
            descend();
            out.leaf(use, content, content.onlyText, textOf(text, content.onlyText));
            depth--;
        } catch (DataException e) {
            throw leaving(use, e);
        }
    }

    private void descend() {
        if (++depth > maxNesting) {
            throw new DataException(
                    "Elements nest more than " + Messages.count(maxNesting) + " deep. Does an object contain itself?");
        }
    }

    private DataException leaving(ElementPlan use, DataException failure) {
        failedAt = depth-- > STEPS_SHOWN ? "/…" : "/" + use.slot.label() + failedAt;
        return failure;
    }

    private void start(ElementDraft element) {
        ShapeNotes.About notes = Objects.requireNonNullElse(element.notes, ShapeNotes.About.NOTHING);
        if (element.namespaces != null) {
            notes = element.notes == null ? new ShapeNotes.About() : notes;
            notes.namespaces.putAll(element.namespaces);
            notes.declares = true;
        }
        ElementPlan content = element.content;
        int variant = element.variant;
        if (content.entryName != null) {
            String name = valueOf(element, content.entryName);
            if (name == null) {
                throw new DataException("This element takes its name from a member, which has none.");
            }
            out.nameEntry(Objects.requireNonNullElse(valueOf(element, content.entryNamespace), ""), name);
        }
        QName type = variant > 0
                ? content.slot.node().subtypes().get(variant - 1)
                : notes.type == null ? null : XsiTypes.typeNamed(notes.type, content.slot.node());
        out.start(element.use, content, type, notes);
        for (int i = 0; i < content.attributes.length; i++) {
            ValueColumn attribute = content.attributes[i];
            String value = element.get(i);
            if (value != null) {
                requireInType(
                        element,
                        attribute.label(),
                        attribute.variants(),
                        attribute.field().variants());
                out.attribute(content, attribute, lend(value));
            } else if (element.notes != null
                    && notes.emptyAttributes.contains(attribute.field().name().toString())) {
                out.attribute(content, attribute, lend(""));
            } else if (checks && attribute.field().required() && attribute.belongsTo(variant)) {
                throw new DataException("The attribute " + attribute.label() + " is required, but has no value.");
            }
        }
    }

    private static @Nullable String valueOf(ElementDraft element, @Nullable ValueColumn attribute) {
        return attribute == null
                ? null
                : element.get(List.of(element.content.attributes).indexOf(attribute));
    }

    private static void requireInType(ElementDraft element, String label, BitSet quickly, Set<Integer> variants) {
        if (!quickly.isEmpty() && !Node.includes(variants, element.variant)) {
            throw XsiTypes.lacks(label, variants, element.content.slot.node());
        }
    }

    private void writeContent(ElementDraft element) {
        ValueColumn cell = element.textIsXml ? XML : textColumn(element);
        if (element.nil && element.firstChild == null && (element.text == null || element.text.isEmpty())) {
            out.nil("true");
            out.endAttributes();
            return;
        }
        if (element.text != null) {
            out.text(cell, element.textIsXml ? lend(element.text) : textOf(element.text, cell));
        } else if (checks && cell != null && element.notes == null && ElementOpener.needsValue(cell, element.use)) {
            throw new DataException(
                    "This element needs " + Spelling.describe(cell.field().type()) + ", but has no value.");
        }
        out.endAttributes();
        if (!element.textIsXml || element.firstChild != null) {
            writeChildren(element);
        }
    }

    private static @Nullable ValueColumn textColumn(ElementDraft element) {
        for (ValueColumn column : element.content.texts) {
            if (column.belongsTo(element.variant)) {
                return column;
            }
        }
        return null;
    }

    /** Plain text must not turn into markup where the schema takes any XML. */
    private Chars textOf(String text, @Nullable ValueColumn cell) {
        return lend(cell != null && cell.isMarkup() ? MarkupInserter.escaped(text) : text);
    }

    private void writeChildren(ElementDraft element) {
        ElementPlan.Bound[] bounds = element.content.bounds;
        element.countsAt = countsEnd;
        countsEnd += bounds.length;
        if (countsEnd > counts.length) {
            counts = Arrays.copyOf(counts, 2 * countsEnd);
        }
        writeDrafted(element);
        element.writeDeferred(this);
        for (int i = 0; i < bounds.length; i++) {
            int count = counts[element.countsAt + i];
            counts[element.countsAt + i] = 0;
            if (checks && count < bounds[i].min() && bounds[i].appliesTo(element.variant)) {
                throw new DataException(
                        bounds[i].min() == 1
                                ? "The element " + bounds[i].label() + " is required, but no member gives it."
                                : "The schema needs " + bounds[i].min() + " of " + bounds[i].label() + ", found "
                                        + count + ".");
            }
        }
        countsEnd = element.countsAt;
    }

    /** Writes the children that an element has been given since its start tag was written. */
    public void writeDrafted(ElementDraft element) {
        for (ElementDraft child = element.takeChildren(); child != null; child = child.nextSibling) {
            if (child.index == ElementDraft.PIECE) {
                out.text(null, lend(requireNonNull(child.text)));
            } else if (child.run == null) {
                writeChild(element, child);
            } else {
                while (child.run.hasNext()) {
                    writeChild(element, child.run.next());
                }
            }
        }
    }

    private void admit(ElementDraft parent, ElementPlan use) {
        if (use.inSomeVariants) {
            requireInType(
                    parent, use.slot.label(), use.variants, use.slot.child().variants());
        }
        if (use.counter != ElementPlan.UNCOUNTED && ++counts[parent.countsAt + use.counter] > use.max && checks) {
            throw new DataException(
                    "The schema has room for " + use.max + " of " + use.slot.label() + ", but there are more.");
        }
    }

    private Chars lend(String value) {
        if (value.length() > buffer.length) {
            buffer = new char[value.length()];
        }
        value.getChars(0, value.length(), buffer, 0);
        return chars.set(buffer, 0, value.length());
    }
}
