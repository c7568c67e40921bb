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
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes {@link ElementDraft}s, and checks them as a {@link RowWalk} checks rows. Not thread-safe. */
public final class DraftWalk {
    private static final int STEPS_SHOWN = 20;
    private static final int[] NO_COUNTS = {};
    private static final ValueColumn XML = new ValueColumn(
            Field.text(DataType.MARKUP),
            Slot.NO_COLUMN,
            "",
            new ElementName(Field.TEXT, ""),
            true,
            false,
            new BitSet());

    final BuildPlan plan;
    private final OutputSyntax out;
    private final int maxNesting;
    private final boolean checks;
    private final CellParser cells;
    private final Chars chars = new Chars();
    private char[] buffer = new char[128];
    private String failedAt = "";

    /** @param checks whether elements and attributes must be there as often as the schema says */
    public DraftWalk(BuildPlan plan, OutputSyntax out, ReadLimits limits, boolean checks) {
        this.plan = plan;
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

    /** Writes a root element with all that is in it. Its errors have no place; see {@link #failedAt}. */
    public void write(ElementDraft root) {
        write(root, 1);
    }

    private void write(ElementDraft element, int depth) {
        try {
            if (depth > maxNesting) {
                throw new DataException("Elements nest more than " + Messages.count(maxNesting)
                        + " deep. Does an object contain itself?");
            }
            ValueColumn onlyText = element.fill(this).content.onlyText;
            if (onlyText != null
                    && element.text != null
                    && !element.textIsXml
                    && element.namespaces == null
                    && depth > 1) {
                out.leaf(element.use, element.content, onlyText, textOf(element, onlyText));
            } else if (element.use.isWildcard && onlyText != null) {
                out.leaf(element.use, element.content, onlyText, lend(Objects.requireNonNullElse(element.text, "")));
            } else {
                start(element);
                writeContent(element, depth);
                out.end();
            }
        } catch (DataException e) {
            failedAt = depth > STEPS_SHOWN ? "/…" : "/" + element.use.slot.label() + failedAt;
            throw e;
        }
    }

    private void start(ElementDraft element) {
        ShapeNotes.About notes = ShapeNotes.About.NOTHING;
        if (element.namespaces != null) {
            notes = new ShapeNotes.About();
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
        out.start(
                element.use,
                content,
                variant == 0 ? null : content.slot.node().subtypes().get(variant - 1),
                notes);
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

    private void writeContent(ElementDraft element, int depth) {
        ValueColumn cell = element.textIsXml ? XML : textColumn(element);
        if (element.nil && element.firstChild == null && (element.text == null || element.text.isEmpty())) {
            out.nil("true");
            out.endAttributes();
            return;
        }
        if (element.text != null) {
            out.text(cell, textOf(element, cell));
        } else if (checks && cell != null && ElementOpener.needsValue(cell, element.use)) {
            throw new DataException(
                    "This element needs " + Spelling.describe(cell.field().type()) + ", but has no value.");
        }
        out.endAttributes();
        if (!element.textIsXml || element.firstChild != null) {
            writeChildren(element, depth);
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
    private Chars textOf(ElementDraft element, @Nullable ValueColumn cell) {
        String text = requireNonNull(element.text);
        return lend(cell != null && cell.isMarkup() && !element.textIsXml ? MarkupInserter.escaped(text) : text);
    }

    private void writeChildren(ElementDraft element, int depth) {
        ElementPlan.Bound[] bounds = element.content.bounds;
        int[] counts = bounds.length == 0 ? NO_COUNTS : new int[bounds.length];
        ElementDraft child = element.unsorted ? sorted(element.firstChild) : element.firstChild;
        element.firstChild = null;
        for (; child != null; child = child.nextSibling) {
            if (child.index == ElementDraft.PIECE) {
                out.text(null, lend(requireNonNull(child.text)));
            } else if (child.run == null) {
                writeChild(element, child, counts, depth);
            } else {
                while (child.run.hasNext()) {
                    writeChild(element, child.run.next(), counts, depth);
                }
            }
        }
        for (int i = 0; checks && i < bounds.length; i++) {
            if (counts[i] < bounds[i].min() && bounds[i].appliesTo(element.variant)) {
                throw new DataException(
                        bounds[i].min() == 1
                                ? "The element " + bounds[i].label() + " is required, but no member gives it."
                                : "The schema needs " + bounds[i].min() + " of " + bounds[i].label() + ", found "
                                        + counts[i] + ".");
            }
        }
    }

    private static ElementDraft sorted(@Nullable ElementDraft first) {
        List<ElementDraft> all = Stream.iterate(first, Objects::nonNull, child -> child.nextSibling)
                .sorted(Comparator.comparingInt(child -> child.rank))
                .toList();
        for (int i = 0; i < all.size(); i++) {
            all.get(i).nextSibling = i + 1 < all.size() ? all.get(i + 1) : null;
        }
        return all.get(0);
    }

    private void writeChild(ElementDraft parent, ElementDraft child, int[] counts, int depth) {
        ElementPlan use = child.use;
        if (use.inSomeVariants) {
            requireInType(
                    parent, use.slot.label(), use.variants, use.slot.child().variants());
        }
        if (use.counter != ElementPlan.UNCOUNTED && ++counts[use.counter] > use.max && checks) {
            throw new DataException(
                    "The schema has room for " + use.max + " of " + use.slot.label() + ", but there are more.");
        }
        write(child, depth + 1);
    }

    private Chars lend(String value) {
        if (value.length() > buffer.length) {
            buffer = new char[value.length()];
        }
        value.getChars(0, value.length(), buffer, 0);
        return chars.set(buffer, 0, value.length());
    }
}
