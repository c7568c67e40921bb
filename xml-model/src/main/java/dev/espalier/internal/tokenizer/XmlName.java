package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.util.XmlChars;
import dev.espalier.SchemaException;
import dev.espalier.internal.text.Messages;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;

/** The name of an element or attribute, checked and encoded once so that writing it is a copy. Immutable. */
public final class XmlName {
    private final String namespace;
    private final String prefix;
    private final String localName;
    final EncodedName encoded;

    private XmlName(String namespace, String prefix, String localName, EncodedName encoded) {
        this.namespace = namespace;
        this.prefix = prefix;
        this.localName = localName;
        this.encoded = encoded;
    }

    /** Returns a name in no namespace. */
    public static XmlName of(String localName) {
        return of("", "", localName);
    }

    /**
     * Returns a name with the prefix that it prefers; none stands for the default namespace.
     *
     * @throws SchemaException if XML does not allow the name
     */
    public static XmlName of(String namespace, String prefix, String localName) {
        String chosen = namespace.isEmpty() ? "" : namespace.equals(XMLConstants.XML_NS_URI) ? "xml" : prefix;
        try {
            return new XmlName(
                    namespace.intern(), chosen.intern(), localName.intern(), AaltoSink.encode(chosen, localName));
        } catch (XMLStreamException e) {
            String name = qualified(chosen, localName);
            String reason = name.codePoints()
                    .filter(XmlName::isNewInFifthEdition)
                    .mapToObj(character -> " cannot be written. " + fifthEdition(character))
                    .findFirst()
                    .orElse(" is not a legal XML name. A name starts with a letter or _ and goes on with letters,"
                            + " digits, _, - and full stops.");
            throw new SchemaException(null, Messages.quote(name) + reason, e);
        }
    }

    /** The fifth edition of XML 1.0 took over the names of XML 1.1. Both tokenizers keep to the fourth. */
    static boolean isNewInFifthEdition(int character) {
        // A tokenizer names only one half of a surrogate pair.
        return character > Character.MAX_VALUE
                || Character.isSurrogate((char) character)
                || (character > 0xFF && XmlChars.is11NameChar(character) && !XmlChars.is10NameChar(character));
    }

    static String fifthEdition(int character) {
        String which = Character.getType(character) == Character.SURROGATE
                ? "a character beyond U+FFFF"
                : String.format("the character \"%c\" (U+%04X)", character, character);
        return "A name has " + which + ", which only the fifth edition of XML 1.0 allows in names."
                + " Like the JDK, Espalier supports the names of the fourth edition. Use another name.";
    }

    /** Returns a name as it is written, without checking it. */
    public static String qualified(String prefix, String localName) {
        return prefix.isEmpty() ? localName : prefix + ":" + localName;
    }

    /** Returns the interned namespace, or the empty string. */
    public String namespace() {
        return namespace;
    }

    public String prefix() {
        return prefix;
    }

    public String localName() {
        return localName;
    }

    /** Returns whether two names are the same, whatever their prefixes. */
    public boolean means(XmlName other) {
        return localName.equals(other.localName) && namespace.equals(other.namespace);
    }

    /** Returns the name as it is written. */
    @Override
    public String toString() {
        return qualified(prefix, localName);
    }
}
