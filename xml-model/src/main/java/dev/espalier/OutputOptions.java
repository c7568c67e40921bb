package dev.espalier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.util.Set;

/**
 * How a document is written. A character that the encoding lacks becomes a character reference, so no value changes.
 *
 * @param encoding UTF-8 by default
 * @param declaration whether the document starts with an XML declaration, as it does by default
 * @param indent spaces for each level, or 0, the default, for no line breaks; never added where there is text
 * @param illegalCharacters what becomes of characters that XML cannot carry; the build fails by default
 * @param head the version, DOCTYPE, prefixes and the like that the receiver demands; none by default
 */
public record OutputOptions(
        Charset encoding, boolean declaration, int indent, IllegalCharacters illegalCharacters, DocumentHead head) {
    /** The options that apply unless others are given. */
    public static final OutputOptions DEFAULT =
            new OutputOptions(UTF_8, true, 0, IllegalCharacters.FAIL, DocumentHead.NONE);

    private static final int MAX_INDENT = 16;

    /** What becomes of control characters, unpaired surrogates, U+FFFE and U+FFFF, which XML 1.0 cannot carry. */
    public enum IllegalCharacters {
        /** Throw a {@link DataException} that names the row, the column and the character. */
        FAIL,
        /** Write U+FFFD, the replacement character. */
        REPLACE,
        /** Leave them out. */
        REMOVE
    }

    /** Checks that a parser could read the document. */
    public OutputOptions {
        requireNonNull(illegalCharacters, "illegalCharacters");
        requireNonNull(head, "head");
        if (indent < 0 || indent > MAX_INDENT) {
            throw new IllegalArgumentException("The indent must be from 0 to " + MAX_INDENT + ", not " + indent);
        }
        if (!encoding.equals(UTF_8)
                && !(encoding.canEncode() && encoding.newEncoder().canEncode("<?xml=\"&#;/>![]-"))) {
            throw new IllegalArgumentException("XML cannot be written in " + encoding);
        }
        if (!declaration && !Set.of("UTF-8", "UTF-16", "US-ASCII").contains(encoding.name())) {
            throw new IllegalArgumentException("A document in " + encoding + " needs its XML declaration");
        }
    }

    /** Returns these options with another {@link #encoding()}. */
    public OutputOptions withEncoding(Charset charset) {
        return new OutputOptions(charset, declaration, indent, illegalCharacters, head);
    }

    /** Returns these options with or without a {@link #declaration()}. */
    public OutputOptions withDeclaration(boolean written) {
        return new OutputOptions(encoding, written, indent, illegalCharacters, head);
    }

    /** Returns these options with another {@link #indent()}. */
    public OutputOptions withIndent(int spaces) {
        return new OutputOptions(encoding, declaration, spaces, illegalCharacters, head);
    }

    /** Returns these options with another policy for {@link #illegalCharacters()}. */
    public OutputOptions withIllegalCharacters(IllegalCharacters policy) {
        return new OutputOptions(encoding, declaration, indent, policy, head);
    }

    /** Returns these options with another {@link #head()}. */
    public OutputOptions withHead(DocumentHead demanded) {
        return new OutputOptions(encoding, declaration, indent, illegalCharacters, demanded);
    }
}
