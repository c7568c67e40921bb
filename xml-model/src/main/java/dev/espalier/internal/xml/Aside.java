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

    /** Returns the aside as it stands in a document. */
    public String markup() {
        return switch (kind) {
            case COMMENT -> "<!--" + text + "-->";
            case INSTRUCTION -> "<?" + target + (text.isEmpty() ? "" : " " + text) + "?>";
            case DOCTYPE -> text;
        };
    }
}
