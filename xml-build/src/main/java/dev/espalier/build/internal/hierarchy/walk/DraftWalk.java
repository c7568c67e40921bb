package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.write.CharsLender;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Writes the elements that objects give, and checks them as a {@link RowWalk} checks rows. An element comes as an {@link
 * ElementDraft} if its parts had to be gathered, and otherwise part by part. Not thread-safe.
 */
public final class DraftWalk {
    /** Writes the children of an element whose start tag is written. */
    public interface Children<T> {
        void write(ElementPlan content, T from, DraftWalk walk);
    }

    private static final Children<ElementDraft> DRAFTED = (content, draft, walk) -> walk.writeDrafted(draft);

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
    private final Scalar scalar;
    private final CharsLender lender = new CharsLender();
    private String failedAt = "";
    private int depth;

    /** How often each bounded child of each open element has occurred. */
    private int[] counts = new int[32];

    private int countsEnd;

    /** Where the counts of the innermost open element start, and its variant. */
    private int countsAt;

    private int variant;

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public DraftWalk(OutputSyntax out, ReadLimits limits, boolean checks) {

        this.out = out;
        this.maxNesting = limits.maxNesting();
        this.checks = checks;
        this.scalar = new Scalar(limits.maxDigits());
    }

    /** Returns the text of a member's value, having checked it against the type of its place. */
    public String print(ValueMapping mapping, Object value) {
        return mapping.print(value, scalar);
    }

    /** Returns whether children of one name must stand together, whatever the order of a list. */
    public boolean gathersNames() {
        return out.gathersNames();
    }

    /** Returns the path of the element that has failed. */
    public String failedAt() {
        return failedAt;
    }

    /** Writes a root with all that is in it. Its errors have no place; see {@link #failedAt}. */
    public void writeRoot(ElementDraft root) {
        depth = 1;
        try {
            write(root);
        } catch (DataException e) {
            throw leaving(root.use, e);
        }
    }

    /** Counts the next child of the innermost open element, and returns its place. It must then be written and left. */
    public ElementPlan enter(ElementPlan parent, int index) {
        ElementPlan use = parent.children[index];
        if (use.inSomeVariants && !Node.includes(use.slot.child().variants(), variant)) {
            throw XsiTypes.lacks(use.slot.label(), use.slot.child().variants(), parent.slot.node());
        }
        if (use.counter != ElementPlan.UNCOUNTED && ++counts[countsAt + use.counter] > use.max && checks) {
            throw new DataException(
                    "The schema has room for " + use.max + " of " + use.slot.label() + ", but there are more.");
        }
        if (++depth > maxNesting) {
            throw leaving(
                    use,
                    new DataException("Elements nest more than " + Messages.count(maxNesting)
                            + " deep. Does an object contain itself?"));
        }
        return use;
    }

    public void leave() {
        depth--;
    }

    /** Leaves an element that has failed, and returns the failure. */
    public DataException leaving(ElementPlan use, DataException failure) {
        failedAt = depth-- > STEPS_SHOWN ? "/…" : "/" + use.slot.label() + failedAt;
        return failure;
    }

    /** Writes the children of a draft, for the innermost open element. */
    public void writeDrafted(ElementDraft parent) {
        for (ElementDraft child = parent.takeChildren(); child != null; child = child.nextSibling) {
            if (child.index == ElementDraft.PIECE) {
                out.text(null, lender.lend(requireNonNull(child.text)));
            } else if (child.run == null) {
                writeChild(parent, child);
            } else {
                while (child.run.hasNext()) {
                    writeChild(parent, child.run.next());
                }
            }
        }
    }

    private void writeChild(ElementDraft parent, ElementDraft child) {
        ElementPlan use = enter(parent.content, child.index);
        try {
            write(child);
        } catch (DataException e) {
            throw leaving(use, e);
        }
        leave();
    }

    /** Writes the element that has been entered. */
    public void write(ElementDraft element) {
        if (element.isWrittenByItsObject(this)) {
            return;
        }
        ElementPlan use = element.fill(this).use;
        if (element.shape != null) {
            DraftShape.apply(element.shape, element);
        }
        ShapeNotes.About notes = element.notes();
        ValueColumn onlyText = use.content.onlyText;
        boolean hasText = element.text != null && (onlyText != null || !element.text.isEmpty());
        if (use.isWildcard && onlyText != null && (element.textIsXml || !hasText)) {
            out.leaf(use, use.content, onlyText, lender.lend(Objects.requireNonNullElse(element.text, "")));
        } else if (element.nil && element.firstChild == null && !hasText) {
            start(use, element.variant, element.attributes, notes);
            out.nil("true");
            out.endAttributes();
            out.end();
        } else if (element.textIsXml && element.text != null) {
            start(use, element.variant, element.attributes, notes);
            out.text(XML, lender.lend(element.text));
            out.endAttributes();
            if (element.firstChild != null) {
                writeChildren(use.content, element.variant, DRAFTED, element);
            }
            out.end();
        } else {
            write(use, element.variant, element.attributes, element.text, notes, DRAFTED, element);
        }
    }

    /** Does the same, given its parts. Attributes are by their index. */
    public <T> void write(
            ElementPlan use,
            int ownVariant,
            @Nullable String @Nullable [] attributes,
            @Nullable String text,
            Children<T> children,
            T from) {
        write(use, ownVariant, attributes, text, ShapeNotes.About.NOTHING, children, from);
    }

    private <T> void write(
            ElementPlan use,
            int ownVariant,
            @Nullable String @Nullable [] attributes,
            @Nullable String text,
            ShapeNotes.About notes,
            Children<T> children,
            T from) {
        ElementPlan content = use.content;
        boolean isUsual = notes.equals(ShapeNotes.About.NOTHING);
        if (text != null && content.onlyText != null && isUsual && depth > 1) {
            out.leaf(use, content, content.onlyText, textOf(text, content.onlyText));
            return;
        }
        start(use, ownVariant, attributes, notes);
        ValueColumn cell = textColumn(content, ownVariant);
        if (text != null) {
            out.text(cell, textOf(text, cell));
        } else if (checks && cell != null && isUsual && ElementOpener.needsValue(cell, use)) {
            throw new DataException(
                    "This element needs " + Spelling.describe(cell.field().type()) + ", but has no value.");
        }
        out.endAttributes();
        if (content.children.length > 0 || children == DRAFTED) {
            writeChildren(content, ownVariant, children, from);
        }
        out.end();
    }

    private void start(
            ElementPlan use, int ownVariant, @Nullable String @Nullable [] attributes, ShapeNotes.About notes) {
        ElementPlan content = use.content;
        if (content.entryName != null) {
            String name = valueOf(content, attributes, content.entryName);
            if (name == null) {
                throw new DataException("This element takes its name from a member, which has none.");
            }
            out.nameEntry(Objects.requireNonNullElse(valueOf(content, attributes, content.entryNamespace), ""), name);
        }
        QName type = ownVariant > 0
                ? content.slot.node().subtypes().get(ownVariant - 1)
                : notes.type == null ? null : XsiTypes.typeNamed(notes.type, content.slot.node());
        out.start(use, content, type, notes);
        if (attributes != null || content.requiresAttributes || !notes.emptyAttributes.isEmpty()) {
            writeAttributes(content, ownVariant, attributes, notes.emptyAttributes);
        }
    }

    private void writeAttributes(
            ElementPlan content, int ownVariant, @Nullable String @Nullable [] values, Collection<String> empty) {
        for (int i = 0; i < content.attributes.length; i++) {
            ValueColumn attribute = content.attributes[i];
            String value = values == null ? null : values[i];
            if (value != null && !attribute.belongsTo(ownVariant)) {
                throw XsiTypes.lacks(attribute.label(), attribute.field().variants(), content.slot.node());
            } else if (value != null) {
                out.attribute(content, attribute, lender.lend(value));
            } else if (!empty.isEmpty()
                    && empty.contains(attribute.field().name().toString())) {
                out.attribute(content, attribute, lender.lend(""));
            } else if (checks && attribute.field().required() && attribute.belongsTo(ownVariant)) {
                throw new DataException("The attribute " + attribute.label() + " is required, but has no value.");
            }
        }
    }

    private static @Nullable String valueOf(
            ElementPlan content, @Nullable String @Nullable [] attributes, @Nullable ValueColumn attribute) {
        return attribute == null || attributes == null
                ? null
                : attributes[List.of(content.attributes).indexOf(attribute)];
    }

    private static @Nullable ValueColumn textColumn(ElementPlan content, int ownVariant) {
        for (ValueColumn column : content.texts) {
            if (column.belongsTo(ownVariant)) {
                return column;
            }
        }
        return null;
    }

    /** Plain text must not turn into markup where the schema takes any XML. */
    private Chars textOf(String text, @Nullable ValueColumn cell) {
        return lender.lend(cell != null && cell.isMarkup() ? MarkupInserter.escaped(text) : text);
    }

    private <T> void writeChildren(ElementPlan content, int ownVariant, Children<T> children, T from) {
        ElementPlan.Bound[] bounds = content.bounds;
        int outerCounts = countsAt;
        int outerVariant = variant;
        int first = countsEnd;
        countsAt = first;
        variant = ownVariant;
        countsEnd += bounds.length;
        if (countsEnd > counts.length) {
            counts = Arrays.copyOf(counts, 2 * countsEnd);
        }
        children.write(content, from, this);
        for (int i = 0; i < bounds.length; i++) {
            int count = counts[first + i];
            counts[first + i] = 0;
            if (count < bounds[i].min() && checks && bounds[i].appliesTo(ownVariant)) {
                throw tooSeldom(bounds[i], count);
            }
        }
        countsEnd = first;
        countsAt = outerCounts;
        variant = outerVariant;
    }

    private static DataException tooSeldom(ElementPlan.Bound bound, int count) {
        return new DataException(
                bound.min() == 1
                        ? "The element " + bound.label() + " is required, but no member gives it."
                        : "The schema needs " + bound.min() + " of " + bound.label() + ", found " + count + ".");
    }
}
