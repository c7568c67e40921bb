package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.write.CharsLender;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.util.Arrays;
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
    private static final int STEPS_SHOWN = 20;

    // What stands before an open element's counts, by its distance from them.
    private static final int VARIANT = 1;
    private static final int PARENTS_COUNTS = 2;

    private final OutputSyntax out;
    private final int maxNesting;
    private final boolean checks;
    private final Scalar scalar;
    private final Printer printer = new Printer();
    private final CharsLender lender = new CharsLender();
    private final ElementPlan root;

    private int depth = 1;

    /** For each depth, the index of the entered element among its parent's children. */
    private final int[] path = new int[STEPS_SHOWN];

    /** For each open element, where its parent's counts start, its variant, and how often each bounded child has occurred. */
    private int[] counts = new int[32];

    /** The range of the innermost open element's own counts. */
    private int countsAt;

    private int countsEnd;

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public DraftWalk(BuildPlan plan, OutputSyntax out, ReadLimits limits, boolean checks) {
        this.root = plan.rootPlace();
        this.out = out;
        this.maxNesting = limits.maxNesting();
        this.checks = checks;
        this.scalar = new Scalar(limits.maxDigits());
    }

    /** Lends the text of a member's value until the next call, having checked it against the type of its place. */
    public CharSequence print(ValueMapping mapping, Object value) {
        return mapping.print(value, scalar, printer);
    }

    /** Returns whether children of one name must stand together, whatever the order of a list. */
    public boolean gathersNames() {
        return out.gathersNames();
    }

    /** Returns the path of the element that has been entered last and not left. Errors have no place but this. */
    public String path() {
        ElementPlan use = root;
        StringBuilder steps = new StringBuilder("/").append(use.slot.label());
        for (int i = 1; i < Math.min(depth, STEPS_SHOWN); i++) {
            use = use.content.children[path[i]];
            steps.append('/').append(use.slot.label());
        }
        return steps + (depth > STEPS_SHOWN ? "/…" : "");
    }

    /** Counts the next child of the innermost open element, and returns its place. It must then be written and left. */
    public ElementPlan enter(ElementPlan parent, int index) {
        ElementPlan use = parent.children[index];
        if (use.inSomeVariants && !use.variants.get(counts[countsAt - VARIANT])) {
            throw XsiTypes.lacks(use.slot.label(), use.slot.child().variants(), parent.slot.node());
        }
        if (use.counter != ElementPlan.UNCOUNTED && ++counts[countsAt + use.counter] > use.max && checks) {
            throw tooOften(use);
        }
        if (depth < STEPS_SHOWN) {
            path[depth] = index;
        }
        if (++depth > maxNesting) {
            throw tooDeep();
        }
        return use;
    }

    public void leave() {
        depth--;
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
        enter(parent.content, child.index);
        write(child);
        leave();
    }

    /** Writes the element that has been entered. */
    public void write(ElementDraft element) {
        if (depth > 1 && element.isWrittenByItsObject(this)) {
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
            out.text(ValueColumn.XML, lender.lend(element.text));
            out.endAttributes();
            if (element.firstChild != null) {
                startCounting(use.content, element.variant);
                writeDrafted(element);
                close(use);
            } else {
                out.end();
            }
        } else if (depth > 1 && notes.equals(ShapeNotes.About.NOTHING) && element.text != null && onlyText != null) {
            out.leaf(use, use.content, onlyText, textOf(element.text, onlyText));
        } else {
            start(use, element.variant, element.attributes, notes);
            complete(use, element.variant, element.text, notes.equals(ShapeNotes.About.NOTHING));
            writeDrafted(element);
            close(use);
        }
    }

    /**
     * Starts the element that has been entered, given its attributes by their index. Returns whether it is then open, for
     * its children and {@link #close}; one that can hold only its text is complete.
     */
    public boolean open(
            ElementPlan use, int variant, @Nullable String @Nullable [] attributes, @Nullable CharSequence text) {
        ElementPlan content = use.content;
        if (text != null && content.onlyText != null) {
            out.leaf(use, content, content.onlyText, textOf(text, content.onlyText));
            return false;
        }
        if (variant == 0 && content.entryName == null) {
            out.start(use, content, null, ShapeNotes.About.NOTHING);
            if (attributes != null || content.requiresAttributes) {
                writeAttributes(content, variant, attributes, List.of());
            }
        } else {
            start(use, variant, attributes, ShapeNotes.About.NOTHING);
        }
        complete(use, variant, text, true);
        return true;
    }

    private void complete(ElementPlan use, int variant, @Nullable CharSequence text, boolean isUsual) {
        ElementPlan content = use.content;
        ValueColumn cell = textColumn(content, variant);
        if (text != null) {
            out.text(cell, textOf(text, cell));
        } else if (checks && cell != null && isUsual && ElementOpener.needsValue(cell, use)) {
            throw new DataException(
                    "This element needs " + Spelling.describe(cell.field().type()) + ", but has no value.");
        }
        out.endAttributes();
        startCounting(content, variant);
    }

    private void start(ElementPlan use, int variant, @Nullable String @Nullable [] attributes, ShapeNotes.About notes) {
        ElementPlan content = use.content;
        if (content.entryName != null) {
            String name = valueOf(content, attributes, content.entryName);
            if (name == null) {
                throw new DataException("This element takes its name from a member, which has none.");
            }
            out.nameEntry(Objects.requireNonNullElse(valueOf(content, attributes, content.entryNamespace), ""), name);
        }
        QName type = variant > 0
                ? content.slot.node().subtypes().get(variant - 1)
                : notes.type == null ? null : XsiTypes.typeNamed(notes.type, content.slot.node());
        out.start(use, content, type, notes);
        if (attributes != null || content.requiresAttributes || !notes.emptyAttributes.isEmpty()) {
            writeAttributes(content, variant, attributes, notes.emptyAttributes);
        }
    }

    private void writeAttributes(
            ElementPlan content, int variant, @Nullable String @Nullable [] values, Collection<String> empty) {
        for (int i = 0; i < content.attributes.length; i++) {
            ValueColumn attribute = content.attributes[i];
            String value = values == null ? null : values[i];
            if (value != null && !attribute.belongsTo(variant)) {
                throw XsiTypes.lacks(attribute.label(), attribute.field().variants(), content.slot.node());
            } else if (value != null) {
                out.attribute(content, attribute, lender.lend(value));
            } else if (!empty.isEmpty()
                    && empty.contains(attribute.field().name().toString())) {
                out.attribute(content, attribute, lender.lend(""));
            } else if (checks && attribute.field().required() && attribute.belongsTo(variant)) {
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

    private static @Nullable ValueColumn textColumn(ElementPlan content, int variant) {
        for (ValueColumn column : content.texts) {
            if (column.belongsTo(variant)) {
                return column;
            }
        }
        return null;
    }

    /** Plain text must not turn into markup where the schema takes any XML. */
    private Chars textOf(CharSequence text, @Nullable ValueColumn cell) {
        return lender.lend(cell != null && cell.isMarkup() ? MarkupInserter.escaped(text.toString()) : text);
    }

    private void startCounting(ElementPlan content, int variant) {
        int first = countsEnd + PARENTS_COUNTS;
        countsEnd = first + content.bounds.length;
        if (countsEnd > counts.length) {
            counts = Arrays.copyOf(counts, 2 * countsEnd);
        }
        counts[first - PARENTS_COUNTS] = countsAt;
        counts[first - VARIANT] = variant;
        countsAt = first;
    }

    /** Ends the innermost open element, which must have had its required children. */
    public void close(ElementPlan use) {
        ElementPlan.Bound[] bounds = use.content.bounds;
        int first = countsAt;
        for (int i = 0; i < bounds.length; i++) {
            int count = counts[first + i];
            counts[first + i] = 0;
            if (count < bounds[i].min() && checks && bounds[i].appliesTo(counts[first - VARIANT])) {
                throw tooSeldom(bounds[i], count);
            }
        }
        countsEnd = first - PARENTS_COUNTS;
        countsAt = counts[first - PARENTS_COUNTS];
        counts[first - PARENTS_COUNTS] = 0;
        counts[first - VARIANT] = 0;
        out.end();
    }

    private DataException tooDeep() {
        return new DataException(
                "Elements nest more than " + Messages.count(maxNesting) + " deep. Does an object contain itself?");
    }

    private static DataException tooOften(ElementPlan use) {
        return new DataException(
                "The schema has room for " + use.max + " of " + use.slot.label() + ", but there are more.");
    }

    private static DataException tooSeldom(ElementPlan.Bound bound, int count) {
        return new DataException(
                bound.min() == 1
                        ? "The element " + bound.label() + " is required, but no member gives it."
                        : "The schema needs " + bound.min() + " of " + bound.label() + ", found " + count + ".");
    }
}
