package dev.espalier.parse.internal.objects;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.binding.CellParser;
import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.NameIndex;
import dev.espalier.parse.internal.objects.ElementRule.ClassRule;
import dev.espalier.parse.internal.objects.ElementRule.Form;
import dev.espalier.parse.internal.objects.ElementRule.Sink;
import dev.espalier.parse.internal.run.MarkupCapture;
import dev.espalier.parse.internal.run.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Follows {@link ElementRule}s through the elements of one reader, making each object at its end tag. Not thread-safe. */
public final class ObjectReader {
    private static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;

    /** Fills the slot of a member that has had its one match, where that gave no value. */
    private static final Object NOTHING = new Object();

    /** An open element. No field is final, which on ARM would cost a barrier for each element. */
    private static final class Open {
        @Nullable
        Open parent;

        ElementRule rule;
        String label;

        /** The values of the object that it is part of. */
        @Nullable
        Object[] values;

        /** If it is an object's own element: that object's class, and the member that is to get it. */
        @Nullable
        ClassRule made;

        @Nullable
        Sink sink;

        /** Whether its content is read to the end tag. */
        boolean ended;

        Open(@Nullable Open parent, ElementRule rule, String label, @Nullable Object[] values) {
            this.parent = parent;
            this.rule = rule;
            this.label = label;
            this.values = values;
        }
    }

    private final DocumentReader reader;
    private final Problems problems;
    private final CellParser cells;
    private final ReadLimits limits;
    private final Supplier<Location> place;
    private final Chars chars = new Chars();
    private char[] text = new char[128];
    private int length;
    private @Nullable MarkupCapture markup;

    /** Whether any slot has held {@link #NOTHING}. */
    private boolean hasNothing;

    /** @param place gives the line and column for an error */
    public ObjectReader(
            DocumentReader reader, Problems problems, CellParser cells, ReadLimits limits, Supplier<Location> place) {
        this.reader = reader;
        this.problems = problems;
        this.cells = cells;
        this.limits = limits;
        this.place = place;
    }

    /**
     * Reads from a start tag to its end tag, and returns what its rule gives each property, and perhaps more after that.
     *
     * @param path the element's, for errors
     */
    public @Nullable Object[] read(ElementRule rule, String path) {
        Open outermost = new Open(null, rule, path, new Object[rule.slots]);
        Open open = begin(outermost);
        while (true) {
            ElementRule child = open.ended ? null : nextChild(open);
            if (child != null) {
                open = enter(open, child);
            } else if (open.parent != null) {
                open = leave(open, open.parent);
            } else {
                return finish(outermost);
            }
        }
    }

    /** Takes a child's start tag, and returns the element that is then the innermost open one. */
    private Open enter(Open parent, ElementRule rule) {
        takeAttributes(rule, parent, rule.label);
        Sink content = rule.content;
        return content == null
                ? new Open(parent, rule, rule.label, parent.values)
                : takeContent(content, parent, rule.label);
    }

    /** Takes the start tag of an object's own element. */
    private Open begin(Open own) {
        takeAttributes(own.rule, own, "");
        Sink content = own.rule.content;
        own.ended = content != null;
        return content == null ? own : takeContent(content, own, "");
    }

    private Open takeContent(Sink sink, Open owner, String label) {
        boolean nil = reader.attributeCount() > 0 && isTrue(instanceAttribute("nil"));
        if (sink.form() != Form.OBJECT) {
            Chars value = sink.form() == Form.XML_ELEMENT
                    ? markup().element()
                    : sink.form() == Form.XML_CONTENT ? markup().content() : readText();
            if (nil && value.isBlank()) {
                put(sink, owner, label, null);
            } else {
                boolean defaults = value.length() == 0 && sink.byDefault() != null;
                putText(sink, owner, label, defaults ? chars.set(requireNonNull(sink.byDefault())) : value);
            }
            return owner;
        }
        ClassRule made = classFor(sink, owner, label);
        if (made == null || (nil && !made.own.takesNil && !sink.property().isChoice())) {
            reader.skipElement();
            return owner;
        }
        Open own = new Open(owner, made.own, label, new Object[made.own.slots]);
        own.made = made;
        own.sink = sink;
        return begin(own);
    }

    private @Nullable ClassRule classFor(Sink sink, Open owner, String label) {
        List<ClassRule.Typed> classes = sink.classes();
        if (classes.size() == 1 && classes.get(0).xsiType() == null) {
            return classes.get(0).rule();
        }
        String written = instanceAttribute("type");
        QName type = written == null ? null : resolve(written);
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
        problems.misfit(
                locate(owner, label),
                written == null ? "" : written,
                new DataException(sink.property() + " has no class for " + which + ". Add one with @XsiType."));
        return null;
    }

    /** Moves to the next child that has a rule and returns that, or else to the end tag. */
    private @Nullable ElementRule nextChild(Open open) {
        ElementRule parent = open.rule;
        while (true) {
            int slot =
                    parent.pieces == null ? reader.nextChild(parent.childNames) : nextAfterPiece(open, parent.pieces);
            if (slot == NameIndex.ABSENT) {
                return null;
            }
            String namespace = reader.namespace();
            for (ElementRule rule = parent.children[slot]; rule != null; rule = rule.namesake) {
                if ((rule.namespace == null || rule.namespace.equals(namespace))
                        && (rule.test == null || passes(rule.test))) {
                    return rule;
                }
            }
            if (parent.otherChildren != null && parent.otherChildren.takes(namespace, reader.localName())) {
                return parent.otherChild;
            }
            reader.skipElement();
        }
    }

    private boolean passes(ElementRule.Test test) {
        int index = indexOf(test.namespace(), test.localName());
        return index >= 0 && test.comparison().holdsFor(reader.attributeValue(index));
    }

    private int nextAfterPiece(Open open, Sink pieces) {
        length = 0;
        int event = reader.next();
        for (; event != DocumentReader.START && event != DocumentReader.END; event = reader.next()) {
            if (event == DocumentReader.TEXT) {
                append(reader.text());
            }
        }
        if (length > 0) {
            ClassRule piece = pieces.classes().get(0).rule();
            Open own = new Open(open, piece.own, "", new Object[piece.own.slots]);
            if (piece.own.content != null) {
                putText(piece.own.content, own, "", chars.set(text, 0, length));
            }
            putObject(pieces, open, "", piece.maker, finish(own));
        }
        return event == DocumentReader.END ? NameIndex.ABSENT : open.rule.childNames.slotOf(reader.localName());
    }

    private Open leave(Open open, Open parent) {
        ClassRule made = open.made;
        if (made != null) {
            @Nullable Object[] values = finish(open);
            putObject(
                    requireNonNull(open.sink),
                    parent,
                    open.label,
                    made.maker,
                    values.length == made.properties ? values : Arrays.copyOf(values, made.properties));
        }
        return parent;
    }

    /** Returns the values of an object, once its element has ended. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object[] finish(Open own) {
        @Nullable Object[] values = own.values;
        for (int i = 0; hasNothing && i < values.length; i++) {
            values[i] = values[i] == NOTHING ? null : values[i];
        }
        for (int i = 0; i < own.rule.parts.size(); i++) {
            ClassRule.Part part = own.rule.parts.get(i);
            putObject(part.sink(), own, "", part.maker(), Arrays.copyOfRange(values, part.from(), part.to()));
        }
        return values;
    }

    private void takeAttributes(ElementRule rule, Open owner, String label) {
        int unread = rule.attributes.length == 0 ? 0 : reader.attributeCount();
        for (ElementRule.Attribute attribute : rule.attributes) {
            int index = unread == 0 ? -1 : indexOf(attribute.namespace(), attribute.localName());
            Sink sink = attribute.sink();
            if (index >= 0) {
                unread--;
                putAttribute(attribute, owner, label, reader.attributeValue(index));
            } else if (sink.byDefault() != null) {
                putAttribute(attribute, owner, label, chars.set(sink.byDefault()));
            }
        }
        if (rule.entryName != null) {
            putText(rule.entryName, owner, label, chars.set(reader.localName()));
        }
        if (rule.entryNamespace != null && !reader.namespace().isEmpty()) {
            putText(rule.entryNamespace, owner, label, chars.set(reader.namespace()));
        }
        if (rule.otherAttribute != null && rule.otherAttributes != null && reader.attributeCount() > 0) {
            BitSet others = new BitSet();
            for (int i = 0; i < reader.attributeCount(); i++) {
                String namespace = reader.attributeNamespace(i);
                others.set(
                        i,
                        !namespace.equals(XSI) && rule.otherAttributes.takes(namespace, reader.attributeLocalName(i)));
            }
            if (!others.isEmpty()) {
                putText(rule.otherAttribute, owner, label, markup().attributes(others));
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Interned.
    private int indexOf(@Nullable String namespace, String localName) {
        for (int i = reader.attributeCount() - 1; i >= 0; i--) {
            if (reader.attributeLocalName(i) == localName
                    && (namespace == null || namespace.equals(reader.attributeNamespace(i)))) {
                return i;
            }
        }
        return -1;
    }

    private @Nullable String instanceAttribute(String localName) {
        int index = indexOf(XSI, localName);
        return index < 0 ? null : reader.attributeValue(index).toString().strip();
    }

    private static boolean isTrue(@Nullable String value) {
        return "true".equals(value) || "1".equals(value);
    }

    private @Nullable QName resolve(String name) {
        int colon = name.indexOf(':');
        String prefix = name.substring(0, Math.max(0, colon));
        String namespace = reader.resolve(prefix);
        return namespace == null && colon >= 0 ? null : new QName(namespace, name.substring(colon + 1), prefix);
    }

    /** Lends all the text in an element, and moves to its end tag. */
    private Chars readText() {
        length = 0;
        for (int depth = 1; depth > 0; ) {
            int event = reader.next();
            if (event == DocumentReader.TEXT) {
                append(reader.text());
            } else {
                depth += event == DocumentReader.END ? -1 : event == DocumentReader.START ? 1 : 0;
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
        markup = markup != null ? markup : new MarkupCapture(reader, limits);
        return markup;
    }

    private void putAttribute(ElementRule.Attribute attribute, Open owner, String label, Chars value) {
        Object parsed = null;
        try {
            parsed = parse(attribute.sink(), value);
        } catch (DataException e) {
            Location element = locate(owner, label);
            problems.misfit(element.withPath(element.path() + "/@" + attribute.localName()), value.toString(), e);
        }
        put(attribute.sink(), owner, label, parsed);
    }

    private void putText(Sink sink, Open owner, String label, Chars value) {
        Object parsed = null;
        try {
            parsed = parse(sink, value);
        } catch (DataException e) {
            problems.misfit(locate(owner, label), value.toString(), e);
        }
        put(sink, owner, label, parsed);
    }

    private @Nullable Object parse(Sink sink, Chars value) {
        if (sink.form() != Form.NAME || value.isBlank()) {
            return requireNonNull(sink.mapping()).parse(value, cells);
        }
        QName name = resolve(value.toString().strip());
        if (name == null) {
            throw new DataException(
                    sink.property() + " needs a name whose prefix is declared, found " + Messages.quote(value) + ".");
        }
        return name;
    }

    private void putObject(Sink sink, Open owner, String label, ObjectMaker maker, @Nullable Object[] values) {
        Object object;
        try {
            object = maker.make(values);
        } catch (DataException e) {
            problems.misfit(locate(owner, label), "", e);
            return;
        }
        put(sink, owner, label, object);
    }

    @SuppressWarnings("unchecked") // Only this method fills the slot.
    private void put(Sink sink, Open owner, String label, @Nullable Object value) {
        Object earlier = owner.values[sink.slot()];
        if (sink.isList()) {
            List<@Nullable Object> items = earlier == null ? new ArrayList<>(2) : (List<@Nullable Object>) earlier;
            owner.values[sink.slot()] = items;
            items.add(value);
        } else if (earlier == null) {
            owner.values[sink.slot()] = value == null ? NOTHING : value;
            hasNothing |= value == null;
        } else {
            At at = sink.property().at();
            if (at == null || !at.first()) {
                Location where = locate(owner, label);
                throw new DataException(
                        where,
                        sink.property() + " at " + where.path() + " has more than one match. Make it a List, narrow"
                                + " its path, or take the first with @At(first = true).");
            }
        }
    }

    private Location locate(Open owner, String label) {
        StringBuilder path = new StringBuilder(label);
        for (Open open = owner; open != null; open = open.parent) {
            path.insert(0, path.isEmpty() || open.label.isEmpty() ? open.label : open.label + "/");
        }
        return place.get().withPath(path.toString());
    }
}
