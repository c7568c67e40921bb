package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.layout.Slot;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Slot}, ready to be walked. The elements of a template are numbered in document order, so those at or below
 * one are the range from its {@link #index} to its {@link #end}.
 */
public final class ElementPlan {
    static final int UNCOUNTED = -1;

    /**
     * A child that can occur too seldom or too often.
     *
     * @param due the index from which on it cannot come any more
     */
    record Bound(String label, int min, int due, BitSet variants) {
        boolean appliesTo(int variant) {
            return variants.isEmpty() || variants.get(variant);
        }
    }

    final RowTemplate template;
    final Slot slot;
    final @Nullable ElementPlan parent;
    final int index;
    final int depth;
    final boolean startsGroup;
    final boolean inSomeVariants;
    final BitSet variants;
    final boolean isWildcard;
    final int min;
    final int max;
    final ValueColumn[] attributes;
    final ValueColumn[] texts;
    final int typeColumn;

    /** The cells that name it, if it is an entry of XML. */
    final @Nullable ValueColumn entryName;

    final @Nullable ValueColumn entryNamespace;

    /** The cell of an element that holds nothing else. */
    final @Nullable ValueColumn onlyText;

    final boolean holdsOnlyChildren;
    final boolean requiresAttributes;

    /** Whether white space between its children would be data. */
    final boolean mixed;

    final ElementName name;

    /** The elements from the template's root down to this one. */
    private final ElementPlan[] lineage;

    int end;

    /** The range of the siblings whose rows alternate with this one's. */
    int bandStart;

    int bandEnd;
    boolean alternates;

    /** Its index in its parent's {@link #bounds}. */
    int counter = UNCOUNTED;

    /** The bit of that index, if it can occur only once and so needs no number to count it. */
    long onlyBit;

    /** How many of its bounded children are required, and how many of its required siblings must precede it. */
    int required;

    int requiredBefore;

    Bound[] bounds = {};
    ElementPlan[] children = {};

    /** What it can hold: itself, or the root of the template that it starts. */
    ElementPlan content = this;

    // Threads may race to set this, which is harmless: it is immutable.
    private @Nullable Map<String, Integer> variantsByLabel;

    ElementPlan(RowTemplate template, Slot slot, @Nullable ElementPlan parent, int index, SchemaPrefixes prefixes) {
        this.template = template;
        this.slot = slot;
        this.parent = parent;
        this.index = index;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.lineage = parent == null ? new ElementPlan[1] : Arrays.copyOf(parent.lineage, depth + 1);
        this.lineage[depth] = this;
        this.startsGroup = slot.startsGroup();
        this.inSomeVariants = !slot.child().variants().isEmpty();
        this.variants = XsiTypes.asBits(slot.child().variants());
        this.isWildcard = is(Child.Kind.WILDCARD);
        this.min = slot.child().occurs().min();
        this.max = slot.child().occurs().max();
        this.typeColumn = slot.typeColumn();
        this.name = prefixes.ofElement(slot.child());
        prefixes.expectTypes(
                typeColumn == Slot.NO_COLUMN ? List.of() : slot.node().subtypes());
        this.attributes = ValueColumn.ofAttributes(slot, prefixes);
        this.entryName = attribute(Field.ENTRY_NAME);
        this.entryNamespace = attribute(Field.ENTRY_NAMESPACE);
        this.texts = ValueColumn.ofTexts(slot, template.cdataColumns);
        this.onlyText = slot.node().holdsOnlyText() && texts.length == 1 ? texts[0] : null;
        this.holdsOnlyChildren = attributes.length == 0 && texts.length == 0 && typeColumn == Slot.NO_COLUMN;
        this.requiresAttributes =
                Arrays.stream(attributes).anyMatch(cell -> cell.field().required());
        this.mixed = !slot.node().texts().isEmpty() && !slot.node().children().isEmpty();
    }

    private @Nullable ValueColumn attribute(QName name) {
        return Arrays.stream(attributes)
                .filter(cell -> cell.field().name().equals(name))
                .findAny()
                .orElse(null);
    }

    public Slot slot() {
        return slot;
    }

    public ElementPlan content() {
        return content;
    }

    public RowTemplate template() {
        return template;
    }

    /** Returns the element around it, for any but a row's own. */
    public ElementPlan parent() {
        return requireNonNull(parent);
    }

    public int index() {
        return index;
    }

    /** Returns how many attributes an element at this place can have. */
    public int attributeCount() {
        return content.attributes.length;
    }

    /** Returns the variant that a cell names by its label, or 0. */
    int variantNamed(String label) {
        Map<String, Integer> known = variantsByLabel;
        if (known == null) {
            known = XsiTypes.variantsOf(slot.node());
            variantsByLabel = known;
        }
        return known.getOrDefault(label, 0);
    }

    boolean is(Child.Kind kind) {
        return slot.child().kind() == kind;
    }

    /** Returns the child of an ancestor that is this element or holds it. */
    ElementPlan under(ElementPlan ancestor) {
        return depth == ancestor.depth + 1 ? this : lineage[ancestor.depth + 1];
    }

    /** Returns whether this is a child of the given element within a range of indexes. */
    public boolean isChildWithin(ElementPlan element, int from, int to) {
        return index >= from && index < to && element.equals(parent);
    }

    /** Returns the innermost element that holds both this one and another. */
    ElementPlan ancestorOf(ElementPlan other) {
        int level = depth;
        while (other.index < lineage[level].index || other.index >= lineage[level].end) {
            level--;
        }
        return lineage[level];
    }
}
