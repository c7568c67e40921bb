package dev.espalier.internal.xml;

import dev.espalier.DocumentHead;

/**
 * A part of a document that holds no data.
 *
 * @param target the name of a processing instruction, or empty
 * @param text what is between the delimiters of a comment or processing instruction; a whole DOCTYPE
 */
public record Aside(Kind kind, String target, String text) {
    /** Which part. */
    public enum Kind {
        COMMENT,
        INSTRUCTION,
        DOCTYPE
    }

    /** Returns a part of a head. A DOCTYPE gets the root's name if it has none, and any declarations of its own. */
    public static Aside of(DocumentHead.Part part, String root, String subset) {
        if (part instanceof DocumentHead.Instruction instruction) {
            return new Aside(Kind.INSTRUCTION, instruction.target(), instruction.data());
        }
        DocumentHead.Doctype doctype = (DocumentHead.Doctype) part;
        String publicId = doctype.publicId();
        String systemId = doctype.systemId();
        char quote = systemId.contains("\"") ? '\'' : '"';
        String keyword = publicId.isEmpty() ? " SYSTEM " : " PUBLIC \"" + publicId + "\" ";
        String external = systemId.isEmpty() && publicId.isEmpty() ? "" : keyword + quote + systemId + quote;
        String name = doctype.name().isEmpty() ? root : doctype.name();
        return new Aside(
                Kind.DOCTYPE, "", "<!DOCTYPE " + name + external + (subset.isEmpty() ? ">" : " [" + subset + "]>"));
    }

    /** Returns the aside as it stands in a document. */
    public String markup() {
        return switch (kind) {
            case COMMENT -> "<!--" + text + "-->";
            case INSTRUCTION -> "<?" + target + (text.isEmpty() ? "" : " " + text) + "?>";
            case DOCTYPE -> text;
        };
    }
}
