package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * An element that objects give values and children to, in any order, before a {@link DraftWalk} writes it. An object's
 * members are taken only when its element is needed, so just the open elements and their children are in memory.
 * Children and attributes are known by their index among those of the element's type that are not excluded.
 */
public final class ElementDraft {
    /** Stands for an element's text among the indexes of its attributes. */
    public static final int TEXT = -1;

    /** The index of a child that is no element, but a piece of text between elements. */
    static final int PIECE = -1;

    /** Knows the members of an object. */
    public interface Filler {
        /** Puts them into an element. */
        void fill(ElementDraft element, Object object, DraftWalk walk);

        /** Writes an element that has nothing but them. */
        void write(ElementPlan use, int variant, Object object, DraftWalk walk);
    }

    // No field is final, which on ARM would cost a barrier for each of very many drafts.

    /** Where it occurs, and what it can hold: the same unless it starts a group. */
    ElementPlan use;

    ElementPlan content;
    int index;

    /** Its place in the order of its siblings. */
    int rank;

    int variant;
    boolean nil;
    boolean textIsXml;
    boolean unsorted;

    @Nullable
    String text;

    @Nullable
    String @Nullable [] attributes;

    /** The prefixes that its values use. */
    @Nullable
    Map<String, String> namespaces;

    @Nullable
    ElementDraft firstChild;

    @Nullable
    ElementDraft nextSibling;

    /** The elements that it stands for, if they are only made as they are written. */
    @Nullable
    Iterator<ElementDraft> run;

    /** An object's {@code Shape}, and what that or its parent's says about it. */
    @Nullable
    String shape;

    ShapeNotes.@Nullable About notes;

    private @Nullable ElementDraft lastChild;
    private @Nullable Filler filler;
    private @Nullable Object object;

    private ElementDraft(ElementPlan use, int index) {
        this.use = use;
        this.content = use.content;
        this.index = index;
        this.rank = index;
    }

    public static ElementDraft root(BuildPlan plan) {
        return new ElementDraft(plan.rootPlace(), 0);
    }

    /** Returns an empty element for a place. */
    public static ElementDraft at(ElementPlan use) {
        return new ElementDraft(use, 0);
    }

    /** Returns an empty child that has no place among the others. */
    public ElementDraft newChild(int childIndex) {
        return new ElementDraft(content.children[childIndex], childIndex);
    }

    /** Adds an empty child, and returns it. Children come out by rank, and those of one rank as they were added. */
    public ElementDraft add(int childIndex, int childRank) {
        return append(newChild(childIndex), childRank);
    }

    /** Adds text among the children. */
    public void addPiece(String piece, int childRank) {
        append(new ElementDraft(use, PIECE), childRank).text = piece;
    }

    /** Adds children that are made one by one as they are written. */
    public void addRun(int childIndex, Iterator<ElementDraft> elements) {
        add(childIndex, childIndex).run = elements;
    }

    private ElementDraft append(ElementDraft child, int childRank) {
        child.rank = childRank;
        if (lastChild == null) {
            firstChild = child;
        } else {
            lastChild.nextSibling = child;
            unsorted |= childRank < lastChild.rank || childRank != child.index;
        }
        lastChild = child;
        return child;
    }

    /** Returns the children so far that have an index. */
    public List<ElementDraft> children(int childIndex) {
        if (lastChild == null || (!unsorted && lastChild.index < childIndex)) {
            return List.of();
        }
        List<ElementDraft> found = new ArrayList<>();
        for (ElementDraft child = firstChild; child != null; child = child.nextSibling) {
            if (child.index == childIndex && child.run == null) {
                found.add(child);
            }
        }
        return found;
    }

    /** Gives it the members of an object, when they are needed. */
    public void fillLater(Filler filler, Object object, DraftWalk walk) {
        fill(walk);
        this.filler = filler;
        this.object = object;
    }

    /** Takes the members that it has been promised. */
    public ElementDraft fill(DraftWalk walk) {
        while (filler != null && object != null) {
            Object promised = object;
            object = null;
            filler.fill(this, promised, walk);
        }
        return this;
    }

    /** Has the object that it was promised write it, if nothing else has a say in it, and returns whether that is so. */
    boolean isWrittenByItsObject(DraftWalk walk) {
        boolean isBlank = firstChild == null && attributes == null && text == null && !nil;
        if (filler == null || object == null || !isBlank || shape != null || notes != null || namespaces != null) {
            return false;
        }
        filler.write(use, variant, object, walk);
        return true;
    }

    /** Returns its notes, with the prefixes that its values use. */
    ShapeNotes.About notes() {
        if (namespaces != null) {
            notes = notes == null ? new ShapeNotes.About() : notes;
            notes.namespaces.putAll(namespaces);
        }
        return notes == null ? ShapeNotes.About.NOTHING : notes;
    }

    /** Removes the children so far, and returns the first of them in their order. */
    @Nullable
    ElementDraft takeChildren() {
        if (unsorted) {
            reorder(allChildren().stream()
                    .sorted(Comparator.comparingInt(child -> child.rank))
                    .toList());
        }
        ElementDraft first = firstChild;
        firstChild = null;
        lastChild = null;
        return first;
    }

    List<ElementDraft> allChildren() {
        return Stream.iterate(firstChild, Objects::nonNull, child -> child.nextSibling)
                .toList();
    }

    /** Settles the order of its children, and puts pieces of text after so many of them. */
    void intersperse(Map<Integer, String> pieces) {
        List<ElementDraft> all = new ArrayList<>();
        ElementDraft child = takeChildren();
        for (int count = 0; ; count++, child = child.nextSibling) {
            if (pieces.containsKey(count)) {
                all.add(new ElementDraft(use, PIECE));
                all.get(all.size() - 1).text = pieces.get(count);
            }
            if (child == null) {
                reorder(all);
                return;
            }
            all.add(child);
        }
    }

    /** Settles the order of all its children. */
    void reorder(List<ElementDraft> children) {
        firstChild = null;
        for (int i = children.size() - 1; i >= 0; i--) {
            children.get(i).nextSibling = firstChild;
            firstChild = children.get(i);
        }
        unsorted = false;
    }

    public void setShape(String shape) {
        this.shape = shape;
    }

    /** Gives it the {@code xsi:type} of one of its type's variants. */
    public void setVariant(int variant) {
        this.variant = variant;
    }

    /** Makes it nil, provided that it gets no content. */
    public void setNil() {
        nil = true;
    }

    /** Does so for a null value, if the schema lets it be nil. */
    public void setNull() {
        nil = use.slot.child().nillable();
    }

    public boolean isNil() {
        return nil;
    }

    /** Says that its text is XML, to be written as it stands. */
    public void setTextIsXml() {
        textIsXml = true;
    }

    /** Declares a prefix that some text uses, unless a name that is a value has taken it. */
    void declare(String prefix, String uri) {
        namespaces = namespaces == null ? new HashMap<>() : namespaces;
        namespaces.putIfAbsent(prefix, uri);
    }

    /** Declares a prefix for a name that is a value, and returns the name as it is then spelt. */
    public String qualify(QName name) {
        namespaces = namespaces == null ? new HashMap<>() : namespaces;
        String uri = name.getNamespaceURI();
        String prefix = uri.isEmpty() ? "" : name.getPrefix().isEmpty() ? "q" : name.getPrefix();
        for (int n = 1;
                !Objects.requireNonNullElse(namespaces.putIfAbsent(prefix, uri), uri)
                        .equals(uri);
                n++) {
            prefix = "q" + n;
        }
        return prefix.isEmpty() ? name.getLocalPart() : prefix + ":" + name.getLocalPart();
    }

    public @Nullable String get(int attribute) {
        return attribute == TEXT ? text : attributes == null ? null : attributes[attribute];
    }

    /** Sets an attribute or the {@link #TEXT}. Several members may give it, if they agree. */
    public void set(int attribute, String value) {
        String earlier = get(attribute);
        if (earlier != null && !earlier.equals(value)) {
            throw new DataException(
                    use.slot.label() + (attribute == TEXT ? "" : "/" + content.attributes[attribute].label())
                            + " would be both " + Messages.quote(earlier) + " and " + Messages.quote(value) + ".");
        }
        if (attribute == TEXT) {
            text = value;
        } else {
            attributes = attributes == null ? new String[content.attributes.length] : attributes;
            attributes[attribute] = value;
        }
    }
}
