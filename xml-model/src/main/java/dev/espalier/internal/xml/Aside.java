package dev.espalier.internal.xml;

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

    /** Returns a DOCTYPE. Each part but the name of the root may be empty. */
    public static Aside doctype(String root, String publicId, String systemId, String subset) {
        char quote = systemId.contains("\"") ? '\'' : '"';
        String keyword = publicId.isEmpty() ? " SYSTEM " : " PUBLIC \"" + publicId + "\" ";
        String external = systemId.isEmpty() && publicId.isEmpty() ? "" : keyword + quote + systemId + quote;
        return new Aside(
                Kind.DOCTYPE, "", "<!DOCTYPE " + root + external + (subset.isEmpty() ? ">" : " [" + subset + "]>"));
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
