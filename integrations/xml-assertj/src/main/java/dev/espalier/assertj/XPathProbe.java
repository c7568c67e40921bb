package dev.espalier.assertj;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.NamespaceContext;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Element;

/** Evaluates one XPath expression with the JDK, and finds out whether it misses only because of a slip. */
final class XPathProbe {
    private static final Pattern ROOT_STEP = Pattern.compile("^\\s*(/[\\p{L}_][\\p{L}\\p{N}_.:-]*)[/\\[]");

    private final String expression;
    private final Map<String, String> bound;
    private final Supplier<Element> parser;
    private final Map<String, String> used = new HashMap<>();

    /** @param parser gives a fresh root element each time, since namespaces are taken off in place */
    XPathProbe(String expression, Map<String, String> bound, Supplier<Element> parser) {
        this.expression = expression;
        this.bound = bound;
        this.parser = parser;
    }

    <T> T evaluate(Class<T> type) {
        return evaluate(bound.isEmpty() ? Doms.withoutNamespaces(parser.get()) : parser.get(), type);
    }

    /** Returns why an expression that has just matched nothing proves nothing, if so. */
    Optional<String> slip() {
        // An expression that asks for namespaces means them.
        if (!bound.isEmpty() && !expression.contains("namespace-uri")) {
            if (matchesLoosely()) {
                return Optional.of("a name without a prefix is in no namespace, unlike that in the document."
                        + " Bind a prefix for it with withNamespace");
            }
            Set<String> present = Doms.namespaces(parser.get());
            for (Map.Entry<String, String> prefix : used.entrySet()) {
                for (String other : present.contains(prefix.getValue()) ? Set.<String>of() : present) {
                    Map<String, String> rebound = new HashMap<>(bound);
                    rebound.put(prefix.getKey(), other);
                    if (new XPathProbe(expression, rebound, parser).matchesLoosely()) {
                        return Optional.of("the prefix " + prefix.getKey() + " is bound to " + prefix.getValue()
                                + ", where the document has " + other);
                    }
                }
            }
        }
        Matcher first = ROOT_STEP.matcher(expression);
        if (first.find() && !new XPathProbe(first.group(1), bound, parser).evaluate(Boolean.class)) {
            return Optional.of("the root element is not " + first.group(1) + " but "
                    + parser.get().getTagName());
        }
        return Optional.empty();
    }

    /** Lets names without a prefix match in any namespace that the expression does not name. */
    private boolean matchesLoosely() {
        evaluate(Boolean.class); // Fills in the prefixes that are used.
        return evaluate(Doms.keepingNamespaces(parser.get(), used.values()), Boolean.class);
    }

    private <T> T evaluate(Element root, Class<T> type) {
        XPath xpath = XPathFactory.newDefaultInstance().newXPath();
        xpath.setNamespaceContext(new Prefixes());
        try {
            return xpath.evaluateExpression(expression, root.getOwnerDocument(), type);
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
            String uri = prefix.equals("xml") && !bound.isEmpty() ? XMLConstants.XML_NS_URI : bound.get(prefix);
            if (uri == null) {
                throw new IllegalArgumentException("Cannot evaluate " + expression + ": the prefix " + prefix
                        + " is not bound. Bind it with withNamespace, or use no prefixes at all.");
            }
            used.put(prefix, uri);
            return uri;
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
