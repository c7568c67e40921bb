package dev.espalier.internal.xml;

import dev.espalier.internal.text.Chars;
import java.util.Arrays;
import java.util.Locale;

/** XML text that is put together in memory, with values escaped so that a parser reads them back unchanged. */
public final class MarkupBuffer {
    /** The ASCII characters that may need a reference. Spaces and digits lie among them, so a range would be slow. */
    private static final boolean[] MAY_NEED_REFERENCE = new boolean[128];

    static {
        for (char c = 0; c <= '>'; c++) {
            MAY_NEED_REFERENCE[c] = needsReference(c, true);
        }
    }

    private final boolean xml11;
    private final Chars view = new Chars();
    private char[] chars = new char[256];
    private int length;

    public MarkupBuffer(boolean xml11) {
        this.xml11 = xml11;
    }

    /** Returns whether XML 1.1 refuses a character, or takes it for the end of a line, unless it is a reference. */
    public static boolean isRestrictedIn11(int c) {
        return c < ' ' ? c != '\t' && c != '\n' : (c >= 0x7F && c <= 0x9F) || c == 0x2028;
    }

    /** Adds syntax, as it is. */
    public MarkupBuffer markup(String syntax) {
        syntax.getChars(0, syntax.length(), room(syntax.length()), length);
        length += syntax.length();
        return this;
    }

    /** Adds a name, whose prefix may be empty. */
    public MarkupBuffer name(String prefix, String localName) {
        return (prefix.isEmpty() ? this : markup(prefix).markup(":")).markup(localName);
    }

    public MarkupBuffer text(Chars value) {
        return escaped(value, false);
    }

    /** Adds an attribute to a start tag. */
    public MarkupBuffer attribute(String prefix, String localName, Chars value) {
        return markup(" ")
                .name(prefix, localName)
                .markup("=\"")
                .escaped(value, true)
                .markup("\"");
    }

    /** Adds a namespace declaration to a start tag. The empty prefix is the default namespace. */
    public MarkupBuffer declaration(String prefix, String namespace) {
        Chars value = new Chars().set(namespace);
        return prefix.isEmpty() ? attribute("", "xmlns", value) : attribute("xmlns", prefix, value);
    }

    private MarkupBuffer escaped(Chars value, boolean inAttribute) {
        char[] source = value.buffer();
        int plain = value.start();
        for (int i = plain; i < value.end(); i++) {
            char c = source[i];
            if ((xml11 || (c < MAY_NEED_REFERENCE.length && MAY_NEED_REFERENCE[c])) && needsReference(c, inAttribute)) {
                copy(source, plain, i);
                markup(reference(c));
                plain = i + 1;
            }
        }
        copy(source, plain, value.end());
        return this;
    }

    private static boolean needsReference(char c, boolean inAttribute) {
        return c == '<' || c == '>' || c == '&' || isRestrictedIn11(c) || (inAttribute && (c < ' ' || c == '"'));
    }

    private static String reference(char c) {
        return switch (c) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '"' -> "&quot;";
            default -> "&#x" + Integer.toHexString(c).toUpperCase(Locale.ROOT) + ";";
        };
    }

    private void copy(char[] source, int start, int end) {
        System.arraycopy(source, start, room(end - start), length, end - start);
        length += end - start;
    }

    private char[] room(int more) {
        if (more > chars.length - length) {
            chars = Arrays.copyOf(chars, Math.addExact(length, Math.max(more, length / 2)));
        }
        return chars;
    }

    public int length() {
        return length;
    }

    /** Lends what has been added until more is, and empties the buffer. */
    public Chars take() {
        view.set(chars, 0, length);
        length = 0;
        return view;
    }
}
