package dev.espalier.assertj;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.NamespaceContext;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** Evaluates one XPath expression with the JDK, and finds out whether it misses only because of a slip. */
final class XPathProbe {
    private static final Pattern ROOT_STEP = Pattern.compile("^\\s*(/[\\p{L}_][\\p{L}\\p{N}_.:-]*)[/\\[]");

    private final String expression;
    private final Map<String, String> bound;
    private final Element root;

    /** The prefixes that evaluating has asked for. */
    private final Set<String> used = new TreeSet<>();

    XPathProbe(String expression, Map<String, String> bound, Element root) {
        this.expression = expression;
        this.bound = bound;
        this.root = root;
    }

    <T> T evaluate(Class<T> type) {
        return evaluate(bound.isEmpty() ? Doms.withoutNamespaces(copy()) : root, type);
    }

    /** Returns why an expression that has just matched nothing proves nothing, if so. */
    Optional<String> slip() {
        // An expression that asks for namespaces means them.
        if (!bound.isEmpty() && !expression.contains("namespace-uri")) {
            if (matchesLoosely(bound)) {
                return Optional.of("a name without a prefix is in no namespace, unlike that in the document."
                        + " Bind a prefix for it with withNamespace");
            }
            Set<String> present = Doms.namespaces(root);
            for (String prefix : List.copyOf(used)) {
                for (String other : present.contains(uriOf(prefix, bound)) ? Set.<String>of() : present) {
                    Map<String, String> rebound = new HashMap<>(bound);
                    rebound.put(prefix, other);
                    if (matchesLoosely(rebound)) {
                        return Optional.of("the prefix " + prefix + " is bound to " + bound.get(prefix)
                                + ", where the document has " + other);
                    }
                }
            }
        }
        Matcher first = ROOT_STEP.matcher(expression);
        if (first.find() && !new XPathProbe(first.group(1), bound, root).evaluate(Boolean.class)) {
            return Optional.of("the root element is not " + first.group(1) + " but " + root.getTagName());
        }
        return Optional.empty();
    }

    /** Lets names without a prefix match in any namespace that the expression does not name. */
    private boolean matchesLoosely(Map<String, String> bindings) {
        List<String> named =
                used.stream().map(prefix -> uriOf(prefix, bindings)).toList();
        return new XPathProbe(expression, bindings, Doms.keepingNamespaces(copy(), named)).evaluate(Boolean.class);
    }

    /** Namespaces are taken off in place. */
    private Element copy() {
        return ((Document) root.getOwnerDocument().cloneNode(true)).getDocumentElement();
    }

    private String uriOf(String prefix, Map<String, String> bindings) {
        String uri = prefix.equals("xml") && !bindings.isEmpty() ? XMLConstants.XML_NS_URI : bindings.get(prefix);
        if (uri == null) {
            throw new IllegalArgumentException("Cannot evaluate " + expression + ": the prefix " + prefix
                    + " is not bound. Bind it with withNamespace, or use no prefixes at all.");
        }
        return uri;
    }

    private <T> T evaluate(Element start, Class<T> type) {
        XPath xpath = XPathFactory.newDefaultInstance().newXPath();
        xpath.setNamespaceContext(new Prefixes());
        try {
            return xpath.evaluateExpression(expression, start.getOwnerDocument(), type);
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(
                    "Cannot evaluate " + expression + ": "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private final class Prefixes implements NamespaceContext {
        @Override
        public String getNamespaceURI(String prefix) {
            used.add(prefix);
            return uriOf(prefix, bound);
        }

        @Override
        public String getPrefix(String uri) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Iterator<String> getPrefixes(String uri) {
            throw new UnsupportedOperationException();
        }
    }
}
