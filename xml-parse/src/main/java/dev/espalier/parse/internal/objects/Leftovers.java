package dev.espalier.parse.internal.objects;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.layout.Shape.Mark;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.ValuePrefixes;
import dev.espalier.internal.xml.Xsi;
import dev.espalier.parse.internal.objects.ElementRule.Form;
import dev.espalier.parse.internal.objects.ElementRule.Sink;
import dev.espalier.parse.internal.objects.ElementRule.Strictness;
import dev.espalier.parse.internal.run.MarkupCapture;
import dev.espalier.parse.internal.run.Problems;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Deals with what no member takes. A strict class notes it in its shape if it can, and otherwise has it for unknown
 * content. Each method gets the rule of an element, with the open element and the step that lead to it.
 */
record Leftovers(DocumentReader reader, Problems problems, ReadLimits limits, Supplier<Location> place) {
    /** Attributes of the {@code xsi} namespace that only tell a validator how to read the values. */
    private static final Set<String> HINTS = Set.of("schemaLocation", "noNamespaceSchemaLocation", "type");

    private static final Set<String> PREDEFINED = Set.of(XMLConstants.XML_NS_PREFIX, XMLConstants.XMLNS_ATTRIBUTE);

    /** Moves from the start tag of a child to its end tag. */
    void child(ElementRule rule, OpenElement owner, String label) {
        reader.countNames(true);
        QName name = new QName(reader.namespace(), reader.localName());
        if (skips(rule, type -> declaresChild(type, name))) {
            reader.skipElement();
            return;
        }
        Location where = locate(owner, label, name.getLocalPart());
        boolean[] captured = {false};
        problems.unknown(
                where,
                () -> {
                    captured[0] = true;
                    return new MarkupCapture(reader, limits).element().toString();
                },
                () -> "Unknown element at " + where.path() + inNamespace(name) + ", which no member takes.");
        if (!captured[0]) {
            reader.skipElement();
        }
    }

    private static String inNamespace(QName name) {
        return name.getNamespaceURI().isEmpty() ? "" : " in the namespace " + name.getNamespaceURI();
    }

    void text(OpenElement open) {
        if (open.shape != null && reader.isBlank()) {
            open.shape.space(reader.text().toString());
        } else if (!skips(open.rule, type -> !type.texts().isEmpty())) {
            unknown("text", locate(open, "", ""), reader.text().toString());
        }
    }

    /** Takes an empty JSON array, which a list alone cannot tell from a missing one. */
    void emptyList(ElementRule rule, OpenElement owner, String label, boolean hasMember) {
        QName name = new QName(reader.localName());
        if (hasMember && owner.shape != null) {
            owner.shape.note(".", Mark.EMPTY_LIST, name.getLocalPart());
        } else if (!hasMember && !skips(rule, type -> declaresChild(type, name))) {
            unknown("member", locate(owner, label, name.getLocalPart()), "[]");
        }
    }

    void attribute(int index, ElementRule rule, OpenElement owner, String label) {
        QName name = new QName(reader.attributeNamespace(index), reader.attributeLocalName(index));
        boolean instance = name.getNamespaceURI().equals(Xsi.NAMESPACE);
        if (!instance
                || !(HINTS.contains(name.getLocalPart()) || name.getLocalPart().equals("nil"))) {
            reader.countNames(true);
        }
        if (skips(rule, type -> !instance && declaresAttribute(type, name))) {
            return;
        }
        String value = reader.attributeValue(index).toString();
        if (instance && name.getLocalPart().equals("nil")) {
            if (Xsi.isTrue(value)) {
                nil(rule, owner, label);
            }
        } else if (!instance || !noteInstanceAttribute(name.getLocalPart(), value, rule, owner, label)) {
            Location where = locate(owner, label, "@" + name.getLocalPart());
            if (instance && HINTS.contains(name.getLocalPart())) {
                problems.ignore(where);
            } else {
                unknown("attribute", where, value);
            }
        }
    }

    private boolean noteInstanceAttribute(
            String localName, String value, ElementRule rule, OpenElement owner, String label) {
        if (!localName.equals("type")) {
            return note(rule, owner, label, Mark.XSI, localName, value);
        }
        QName type = reader.resolveName(value.strip());
        return type != null
                && note(rule, owner, label, Mark.TYPE, "{" + type.getNamespaceURI() + "}" + type.getLocalPart());
    }

    /** Keeps the declarations of the prefixes that a value uses, at its element or else in the nearest shape above. */
    void prefixes(Chars value, ElementRule rule, OpenElement owner, String label) {
        for (String prefix : rule.strictness == null ? List.<String>of() : ValuePrefixes.in(value)) {
            String uri = reader.resolve(prefix);
            if (uri != null
                    && !PREDEFINED.contains(prefix)
                    && !note(rule, owner, label, Mark.NAMESPACE, prefix, uri)
                    && !declareAbove(owner, prefix, uri)) {
                unknown("second meaning of a prefix", locate(owner, label, "@xmlns:" + prefix), uri);
            }
        }
    }

    /** Returns false if the shape has the prefix for another namespace. A class without a shape keeps no prefixes. */
    private static boolean declareAbove(OpenElement owner, String prefix, String uri) {
        for (OpenElement open = owner; open != null; open = open.parent) {
            if (open.shape != null) {
                return open.shape.declare(prefix, uri);
            }
        }
        return true;
    }

    /** Takes a nil element, which a null stands for only where the schema expects one. */
    private void nil(ElementRule rule, OpenElement owner, String label) {
        if (rule.strictness != null && !rule.nillable && !note(rule, owner, label, Mark.NIL, "true")) {
            unknown("nil value", locate(owner, label, ""), "");
        }
    }

    /** Returns whether there is a shape to keep a note on an element. */
    boolean note(ElementRule rule, OpenElement owner, String label, Mark mark, String... arguments) {
        OpenElement keeper = owner;
        while (label.isEmpty() && keeper.shape == null && keeper.label.isEmpty() && keeper.parent != null) {
            keeper = keeper.parent;
        }
        Sink content = rule.content;
        if (keeper.shape == null
                || (!label.isEmpty() && (content == null || content.property().isChoice()))) {
            return false;
        }
        if (label.isEmpty() || content == null) {
            if (mark == Mark.NAMESPACE) {
                return keeper.shape.declare(arguments[0], arguments[1]);
            }
            keeper.shape.note(".", mark, arguments);
            return true;
        }
        // An object that is missing from a list has no position.
        if (content.isList() && content.form() == Form.OBJECT) {
            return false;
        }
        int before = content.isList() && owner.values[content.slot()] instanceof List<?> items ? items.size() : 0;
        keeper.shape.note((before + 1) + ":" + rule.name, mark, arguments);
        return true;
    }

    private static boolean skips(ElementRule rule, Predicate<Node> declares) {
        Strictness strictness = rule.strictness;
        return strictness == null
                || (strictness.skipsDeclared() && (strictness.type() == null || declares.test(strictness.type())));
    }

    private static boolean declaresChild(Node type, QName name) {
        return type.holdsMarkup()
                || type.children().stream().anyMatch(child -> takes(child.name(), child.wildcard(), name));
    }

    private static boolean declaresAttribute(Node type, QName name) {
        return type.attributes().stream().anyMatch(field -> takes(field.name(), field.wildcard(), name));
    }

    private static boolean takes(QName declared, @Nullable Wildcard wildcard, QName name) {
        return declared.equals(Wildcard.NAME)
                ? wildcard == null || wildcard.takes(name.getNamespaceURI())
                : declared.equals(name);
    }

    private void unknown(String kind, Location where, String value) {
        problems.unknown(
                where,
                () -> value,
                () -> "Unknown " + kind + " at " + where.path() + ", which no member takes"
                        + (value.isEmpty() ? "." : ": " + Messages.quote(value) + "."));
    }

    private Location locate(OpenElement owner, String label, String step) {
        return place.get().withPath(owner.pathTo(label) + (step.isEmpty() ? "" : "/" + step));
    }
}
