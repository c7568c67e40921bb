package dev.espalier.internal.input;

import static java.util.Objects.requireNonNullElse;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/** A DOM element, whether or not its parser was aware of namespaces, which by default the JDK's is not. */
final class DomReader extends ParsedReader {
    private static final String XMLNS = XMLConstants.XMLNS_ATTRIBUTE;

    private final boolean namespaceAware;
    private @Nullable Node node;

    /** Whether the walk is at the end of the node, rather than at its start. */
    private boolean leaving;

    DomReader(Node root, String sourceName, ReadLimits limits) {
        super(sourceName, limits);
        this.node = root instanceof Document document ? document.getDocumentElement() : root;
        this.namespaceAware = node != null && node.getLocalName() != null;
    }

    @Override
    int advance() {
        for (Node current = node; current != null; current = node) {
            boolean ends = leaving;
            step(current);
            if (current instanceof Element element) {
                return ends ? end() : startTag(element);
            } else if (current instanceof Text text && !ends) {
                return text(text.getData());
            }
        }
        return END_OF_INPUT;
    }

    private void step(Node from) {
        Node next = leaving ? from.getNextSibling() : from.getFirstChild();
        node = next != null ? next : leaving ? from.getParentNode() : from;
        leaving = next == null;
    }

    private int startTag(Element element) {
        Set<String> declared = new HashSet<>();
        // The root takes over the declarations around it.
        for (Node owner = element; owner instanceof Element; owner = isInsideRoot() ? null : owner.getParentNode()) {
            for (Node attribute : attributesOf(owner)) {
                String prefix = prefixOf(attribute).isEmpty() ? "" : localNameOf(attribute);
                if (isDeclaration(attribute) && declared.add(prefix)) {
                    declare(prefix, attribute.getNodeValue());
                }
            }
        }
        for (Node attribute : attributesOf(element)) {
            if (!isDeclaration(attribute)) {
                attribute(
                        namespaceOf(attribute), prefixOf(attribute), localNameOf(attribute), attribute.getNodeValue());
            }
        }
        return start(namespaceOf(element), prefixOf(element), localNameOf(element));
    }

    private static List<Node> attributesOf(Node element) {
        List<Node> list = new ArrayList<>(0);
        NamedNodeMap all = element.hasAttributes() ? element.getAttributes() : null;
        for (int i = 0; all != null && i < all.getLength(); i++) {
            list.add(all.item(i));
        }
        return list;
    }

    private static boolean isDeclaration(Node attribute) {
        return attribute.getNodeName().equals(XMLNS) || prefixOf(attribute).equals(XMLNS);
    }

    private static String prefixOf(Node node) {
        return node.getNodeName().substring(0, Math.max(0, node.getNodeName().indexOf(':')));
    }

    private static String localNameOf(Node node) {
        return node.getNodeName().substring(node.getNodeName().indexOf(':') + 1);
    }

    private String namespaceOf(Node node) {
        if (node.getLocalName() != null
                || (prefixOf(node).isEmpty() && (namespaceAware || !(node instanceof Element)))) {
            return requireNonNullElse(node.getNamespaceURI(), "");
        }
        String namespace = resolve(prefixOf(node));
        if (namespace == null) {
            throw new SyntaxException(
                    Location.of(sourceName), "The prefix of " + node.getNodeName() + " is not declared.", null);
        }
        return namespace;
    }

    @Override
    @Nullable
    String resolveOutside(String prefix) {
        return null;
    }
}
