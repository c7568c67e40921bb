package dev.espalier.build;

import dev.espalier.SchemaException;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.Map;
import javax.xml.XMLConstants;

/** Checks and resolves the names that users give as {@code prefix:name}. */
final class PrefixedNames {
    private PrefixedNames() {}

    static String prefix(String name) {
        return name.substring(0, Math.max(0, name.indexOf(':')));
    }

    static String localPart(String name) {
        return name.indexOf(':') > 0 ? name.substring(name.indexOf(':') + 1) : name;
    }

    static String checked(String name) {
        XmlName.of("urn:any", prefix(name), localPart(name));
        if (name.equals("xmlns") || prefix(name).equals("xmlns")) {
            throw new SchemaException("\"" + name + "\" is no ordinary name. Declare it as a namespace instead.");
        }
        return name;
    }

    static void checkBinding(String prefix, String uri) {
        if (!prefix.isEmpty()) {
            XmlName.of(checked(prefix));
        }
        if ((uri.isEmpty() && !prefix.isEmpty())
                || prefix.equals("xml") != uri.equals(XMLConstants.XML_NS_URI)
                || uri.equals(XMLConstants.XMLNS_ATTRIBUTE_NS_URI)) {
            throw new SchemaException("The prefix \"" + prefix + "\" cannot be bound to " + Messages.quote(uri));
        }
    }

    /** Returns a name whose prefix, if it has one, is bound; if not, it is in the namespace given. */
    static XmlName resolve(String name, Map<String, String> prefixes, String unprefixed) {
        String prefix = prefix(name);
        String uri = prefix.isEmpty() ? unprefixed : prefixes.get(prefix);
        if (uri == null) {
            throw new SchemaException("The prefix of \"" + name + "\" is bound to no namespace. Bind it."
                    + Messages.suggest(prefix, prefixes.keySet()));
        }
        return XmlName.of(uri, prefix, localPart(name));
    }
}
