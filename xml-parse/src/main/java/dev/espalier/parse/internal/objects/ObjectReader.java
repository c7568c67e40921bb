package dev.espalier.parse.internal.objects;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.layout.Shape.Mark;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.Xsi;
import dev.espalier.parse.internal.objects.ElementRule.Form;
import dev.espalier.parse.internal.objects.ElementRule.Sink;
import dev.espalier.parse.internal.run.MarkupCapture;
import dev.espalier.parse.internal.run.Problems;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Follows {@link ElementRule}s through the elements of one reader, making each object at its end tag. Not thread-safe. */
public final class ObjectReader {
    private final DocumentReader reader;
    private final Leftovers leftovers;
    private final MemberFiller members;
    private final ReadLimits limits;
    private final Supplier<Location> place;
    private final Chars chars = new Chars();
    private char[] text = new char[128];
    private int length;
    private @Nullable MarkupCapture markup;

    /** The attribute of the current start tag that has chosen its rule, and the one that has chosen its class, or -1. */
    private int tested = -1;

    private int typed = -1;

    /** @param place gives the line and column for an error */
    public ObjectReader(
            DocumentReader reader, Problems problems, Scalar scalar, ReadLimits limits, Supplier<Location> place) {
        this.reader = reader;
        this.members = new MemberFiller(reader, problems, scalar, place);
        this.limits = limits;
        this.place = place;
        this.leftovers = new Leftovers(reader, problems, limits, place);
    }

    /**
     * Reads from a start tag to its end tag, and returns what its rule gives each property, and perhaps more after that.
     *
     * @param path the element's, for errors
     */
    public @Nullable Object[] read(ClassRule rule, String path) {
        OpenElement outermost = OpenElement.ofObject(null, rule, path, null);
        // Rules know only so many names, so they need counting only once another turns up.
        reader.countNames(false);
        tested = -1;
        typed = -1;
        for (OpenElement open = takeStartTag(outermost, rule); open != null; ) {
            ElementRule child = open.rule.content != null ? null : nextChild(open);
            if (child != null && open.shape != null) {
                open.shape.child(child);
            }
            open = child != null ? takeStartTag(open, child) : leave(open);
        }
        reader.countNames(true);
        return members.finish(outermost, rule);
    }

    /**
     * Takes a start tag by its rule, and then by that of each object that it starts. If a member takes the content as
     * a value, that is read too. Returns the element that is then the innermost open one.
     */
    private OpenElement takeStartTag(OpenElement around, ElementRule first) {
        boolean nil = isNil();
        OpenElement owner = around;
        for (ElementRule rule = first; ; ) {
            String label = rule.label;
            takeAttributes(rule, owner, label);
            ClassRule made = rule.onlyClass;
            Sink sink = rule.content;
            if (sink == null) {
                return rule instanceof ClassRule ? owner : new OpenElement(owner, rule, label, owner.values);
            }
            if (made == null && sink.form() != Form.OBJECT) {
                takeValue(rule, sink, owner, label, nil);
                return owner;
            }
            made = made != null ? made : classFor(sink, owner, label);
            if (made == null || (nil && !made.takesNil && !sink.property().isChoice())) {
                if (made != null) {
                    takeNil(rule, sink, owner, label);
                }
                reader.countNames(true);
                reader.skipElement();
                return owner;
            }
            owner = OpenElement.ofObject(owner, made, label, sink);
            rule = made;
        }
    }

    /** Takes a nil element that gives no object. To a strict class it still is a member's one match. */
    private void takeNil(ElementRule rule, Sink sink, OpenElement owner, String label) {
        if (rule.strictness == null) {
            return;
        }
        List<String> taken = List.of(rule.attributeNames);
        for (int i = 0; i < reader.attributeCount(); i++) {
            if (i != tested && i != typed && !taken.contains(reader.attributeLocalName(i)) && !isOther(i, rule)) {
                leftovers.attribute(i, rule, owner, label);
            }
        }
        if (!sink.isList()) {
            members.put(sink, owner, label, null);
        }
    }

    private boolean isNil() {
        return Xsi.isNil(reader);
    }

    private void takeValue(ElementRule rule, Sink sink, OpenElement owner, String label, boolean nil) {
        Chars value = sink.form() == Form.XML_ELEMENT
                ? markup().element()
                : sink.form() == Form.XML_CONTENT ? markup().content() : readText(rule, owner, label);
        if (nil && value.isBlank()) {
            members.put(sink, owner, label, null);
            return;
        }
        if (sink.mayHoldNames()) {
            leftovers.prefixes(value, rule, owner, label);
        }
        boolean defaults = value.length() == 0 && sink.byDefault() != null;
        Object parsed =
                members.parse(sink, owner, label, defaults ? chars.set(requireNonNull(sink.byDefault())) : value);
        if (parsed == null && !label.isEmpty() && value.isBlank()) {
            leftovers.note(rule, owner, label, Mark.PRESENT);
        }
        members.put(sink, owner, label, parsed);
    }

    private @Nullable ClassRule classFor(Sink sink, OpenElement owner, String label) {
        List<ClassRule.Typed> classes = sink.classes();
        typed = reader.indexOfAttribute(Xsi.NAMESPACE, "type");
        String written = Xsi.attribute(reader, "type");
        QName type = written == null ? null : reader.resolveName(written);
        for (ClassRule.Typed each : classes) {
            QName own = each.xsiType();
            if (own != null
                    && type != null
                    && own.getLocalPart().equals(type.getLocalPart())
                    && (own.getNamespaceURI().isEmpty() || own.equals(type))) {
                return each.rule();
            }
        }
        for (ClassRule.Typed each : classes) {
            if (each.xsiType() == null
                    && (written == null || (type != null && type.getLocalPart().equals(each.declaredType())))) {
                return each.rule();
            }
        }
        String which = written == null ? "an element without xsi:type" : "the xsi:type " + Messages.quote(written);
        members.misfit(
                owner,
                label,
                written == null ? "" : written,
                new DataException(sink.property() + " has no class for " + which + ". Add one with @XsiType."));
        return null;
    }

    /** Moves to the next child that has a rule and returns that, or else to the end tag. */
    private @Nullable ElementRule nextChild(OpenElement open) {
        ElementRule parent = open.rule;
        while (true) {
            int event = parent.pieces != null ? nextAfterPiece(open, parent.pieces) : nextIn(parent);
            if (event == DocumentReader.END) {
                return null;
            } else if (event == DocumentReader.TEXT) {
                leftovers.text(open);
            } else {
                ElementRule rule = ruleOfChild(open);
                if (event == DocumentReader.EMPTY_LIST) {
                    leftovers.emptyList(parent, open, "", rule != null);
                } else if (rule == null) {
                    leftovers.child(parent, open, "");
                } else {
                    return rule;
                }
            }
        }
    }

    private int nextIn(ElementRule parent) {
        if (parent.strictness == null) {
            return reader.nextTag();
        }
        return parent.keepsSpaces ? reader.nextNotIndentation() : reader.nextNotBlank();
    }

    private @Nullable ElementRule ruleOfChild(OpenElement open) {
        ElementRule parent = open.rule;
        tested = -1;
        typed = -1;
        String localName = reader.localName();
        String namespace = reader.namespace();
        ElementRule first = parent.childNamed(localName, open.latestChild);
        open.latestChild = first;
        for (ElementRule rule = first; rule != null; rule = rule.namesake) {
            if (rule.isFor(namespace) && (rule.test == null || passes(rule.test))) {
                return rule;
            }
        }
        reader.countNames(true);
        return parent.otherChildren != null && parent.otherChildren.takes(namespace, localName)
                ? parent.otherChild
                : null;
    }

    private boolean passes(ElementRule.Test test) {
        tested = reader.indexOfAttribute(test.namespace(), test.localName());
        return tested >= 0 && test.comparison().holdsFor(reader.attributeValue(tested));
    }

    /** Takes the text up to the next event of another kind, and returns that. */
    private int nextAfterPiece(OpenElement open, Sink pieces) {
        length = 0;
        int event = reader.next();
        for (; event == DocumentReader.TEXT; event = reader.next()) {
            append(reader.text());
        }
        if (length > 0 && pieces.form() != Form.OBJECT) {
            members.putText(pieces, open, "", chars.set(text, 0, length));
        } else if (length > 0) {
            ClassRule piece = pieces.classes().get(0).rule();
            OpenElement own = OpenElement.ofObject(open, piece, "", pieces);
            if (piece.content != null) {
                members.putText(piece.content, own, "", chars.set(text, 0, length));
            }
            members.putObject(pieces, open, "", piece.maker, members.finish(own, piece));
        }
        return event;
    }

    /** Ends an element, and returns the one around it. */
    private @Nullable OpenElement leave(OpenElement open) {
        if (open.sink != null) {
            ClassRule made = (ClassRule) open.rule;
            members.putObject(
                    open.sink, requireNonNull(open.parent), open.label, made.maker, members.finish(open, made));
        }
        return open.parent;
    }

    private void takeAttributes(ElementRule rule, OpenElement owner, String label) {
        boolean onlyPassesOn = rule.passesOnAttributes && rule.attributes.length == 0 && rule.otherAttributes == null;
        if (reader.attributeCount() > 0 && !onlyPassesOn) {
            takeWritten(rule, owner, label);
        }
        if (rule.impliesValues) {
            takeImplied(rule, owner, label);
        }
    }

    /**
     * Gives each attribute to the members that name it. This is one method so that the JIT compiler finds it too long to
     * copy into {@link #takeStartTag}, which makes documents with many attributes 15% slower to read.
     */
    @SuppressWarnings("ReferenceEquality") // Interned.
    private void takeWritten(ElementRule rule, OpenElement owner, String label) {
        BitSet others = null;
        for (int index = 0, count = reader.attributeCount(); index < count; index++) {
            String localName = reader.attributeLocalName(index);
            boolean taken = false;
            for (int i = 0; i < rule.attributeNames.length; i++) {
                ElementRule.Attribute attribute = rule.attributeNames[i] == localName ? rule.attributes[i] : null;
                if (attribute != null
                        && (attribute.namespace() == null
                                || attribute.namespace() == reader.attributeNamespace(index))) {
                    taken = true;
                    Chars value = reader.attributeValue(index);
                    if (attribute.sink().mayHoldNames()) {
                        leftovers.prefixes(value, rule, owner, label);
                    }
                    if (members.putAttribute(attribute, owner, label, value) == null && value.isBlank()) {
                        String name = new QName(reader.attributeNamespace(index), localName).toString();
                        leftovers.note(rule, owner, label, Mark.EMPTY_ATTRIBUTE, name);
                    }
                }
            }
            if (!taken && isOther(index, rule)) {
                others = others == null ? new BitSet() : others;
                others.set(index);
            } else if (!taken && !rule.passesOnAttributes && index != tested && index != typed) {
                leftovers.attribute(index, rule, owner, label);
            }
        }
        if (others != null) {
            members.putText(requireNonNull(rule.otherAttribute), owner, label, markup().attributes(others));
        }
    }

    private boolean isOther(int attribute, ElementRule rule) {
        return rule.otherAttributes != null
                && !reader.attributeNamespace(attribute).equals(Xsi.NAMESPACE)
                && rule.otherAttributes.takes(
                        reader.attributeNamespace(attribute), reader.attributeLocalName(attribute));
    }

    private void takeImplied(ElementRule rule, OpenElement owner, String label) {
        for (ElementRule.Attribute attribute : rule.attributes) {
            String byDefault = attribute.sink().byDefault();
            if (byDefault != null && reader.indexOfAttribute(attribute.namespace(), attribute.localName()) < 0) {
                members.putAttribute(attribute, owner, label, chars.set(byDefault));
            }
        }
        if (rule.entryName != null) {
            members.putText(rule.entryName, owner, label, chars.set(reader.localName()));
        }
        if (rule.entryNamespace != null && !reader.namespace().isEmpty()) {
            members.putText(rule.entryNamespace, owner, label, chars.set(reader.namespace()));
        }
    }

    /** Lends all the text in an element, and moves to its end tag. */
    private Chars readText(ElementRule rule, OpenElement owner, String label) {
        length = 0;
        for (int depth = 1; depth > 0; ) {
            int event = reader.next();
            if (event == DocumentReader.TEXT) {
                Chars piece = reader.text();
                if (length == 0 && depth == 1 && reader.takeEndTag()) {
                    return piece;
                }
                append(piece);
            } else if (event == DocumentReader.END) {
                depth--;
            } else if (event == DocumentReader.START && rule.strictness != null) {
                leftovers.child(rule, owner, label);
            } else if (event == DocumentReader.EMPTY_LIST) {
                leftovers.emptyList(rule, owner, label, false);
            } else if (event == DocumentReader.START) {
                reader.countNames(true);
                depth++;
            }
        }
        return chars.set(text, 0, length);
    }

    private void append(Chars piece) {
        if (piece.length() > limits.maxValueSize() - length) {
            throw Limit.VALUE_SIZE.passed(limits, place.get());
        }
        if (length + piece.length() > text.length) {
            text = Arrays.copyOf(text, Math.max(length + piece.length(), length + length / 2));
        }
        System.arraycopy(piece.buffer(), piece.start(), text, length, piece.length());
        length += piece.length();
    }

    private MarkupCapture markup() {
        reader.countNames(true);
        markup = markup != null ? markup : new MarkupCapture(reader, limits);
        return markup;
    }
}
