package dev.espalier.internal.dtd;

import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.xml.Xsi;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Gives namespaces to a DTD's names. A DTD knows nothing of them, but declares them as attributes with defaults. */
final class DtdNamespaces {
    private static final String XMLNS = XMLConstants.XMLNS_ATTRIBUTE;

    private final DtdDeclarations declarations;
    private final Map<String, String> anywhere = new LinkedHashMap<>();

    private final @Nullable String root;
    private final Map<String, String> rootAttributes;

    DtdNamespaces(DtdDeclarations declarations) {
        this(declarations, declarations.documentRoot().orElse(null), declarations.rootAttributes);
    }

    private DtdNamespaces(DtdDeclarations declarations, @Nullable String root, Map<String, String> rootAttributes) {
        this.declarations = declarations;
        this.root = root;
        this.rootAttributes = rootAttributes;
        rootAttributes.forEach(this::bind);
        declarations
                .attributes
                .values()
                .forEach(declared -> declared.forEach((name, attribute) -> bind(name, attribute.defaultValue())));
        bind("xmlns:xml", XMLConstants.XML_NS_URI);
        bind("xmlns:xsi", Xsi.NAMESPACE);
    }

    /** Returns these namespaces as they are when the root element says that it is in the given one. */
    DtdNamespaces withRoot(String element, String namespace) {
        int colon = element.indexOf(':');
        Map<String, String> attributes = new LinkedHashMap<>(rootAttributes);
        attributes.put(colon < 0 ? XMLNS : XMLNS + ":" + element.substring(0, colon), namespace);
        return new DtdNamespaces(declarations, element, attributes);
    }

    void addTo(GrammarNames names) {
        anywhere.forEach(names::bind);
    }

    private void bind(String attribute, @Nullable String namespace) {
        if (attribute.startsWith(XMLNS + ":") && namespace != null && !namespace.isEmpty()) {
            anywhere.putIfAbsent(attribute.substring(XMLNS.length() + 1), namespace);
        }
    }

    static boolean isDeclaration(String attribute) {
        return attribute.equals(XMLNS) || attribute.startsWith(XMLNS + ":");
    }

    /** Returns the default namespace inside an element, given that of its parent. */
    String defaultIn(String element, String inherited) {
        return Objects.requireNonNullElse(declared(element, XMLNS), inherited);
    }

    /** Returns the name of an element, unless nothing binds its prefix. */
    Optional<QName> ofElement(String element, String inherited) {
        return resolve(element, element, defaultIn(element, inherited));
    }

    Optional<QName> ofAttribute(String element, String attribute) {
        return resolve(element, attribute, "");
    }

    private Optional<QName> resolve(String element, String name, String unprefixed) {
        int colon = name.indexOf(':');
        if (colon < 0) {
            return Optional.of(new QName(unprefixed, name));
        }
        String prefix = name.substring(0, colon);
        return Optional.ofNullable(declared(element, XMLNS + ":" + prefix))
                .filter(namespace -> !namespace.isEmpty())
                .or(() -> Optional.ofNullable(anywhere.get(prefix)))
                .map(namespace -> new QName(namespace, name.substring(colon + 1)));
    }

    private @Nullable String declared(String element, String attribute) {
        if (element.equals(root) && rootAttributes.containsKey(attribute)) {
            return rootAttributes.get(attribute);
        }
        DtdDeclarations.Attribute declared =
                declarations.attributes.getOrDefault(element, Map.of()).get(attribute);
        return declared == null ? null : declared.defaultValue();
    }
}
