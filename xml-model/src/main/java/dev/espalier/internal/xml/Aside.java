package dev.espalier.internal.xml;

import dev.espalier.DocumentHead;
import java.util.stream.Collectors;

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

    /** Returns a processing instruction, or a comment if the target is empty, if XML can spell it. */
    public static Aside of(String target, String text) {
        if (!target.isEmpty()) {
            return of(new DocumentHead.Instruction(target, text), "", "");
        }
        if ((text + "-").contains("--")) {
            throw new IllegalArgumentException("A comment cannot hold --");
        }
        return new Aside(Kind.COMMENT, "", text);
    }

    /** Returns a part of a head. A DOCTYPE gets the root's name if it has none, and any declarations of its own. */
    public static Aside of(DocumentHead.Part part, String root, String subset) {
        if (part instanceof DocumentHead.Instruction instruction) {
            return new Aside(Kind.INSTRUCTION, instruction.target(), instruction.data());
        }
        DocumentHead.Doctype doctype = (DocumentHead.Doctype) part;
        String name = doctype.name().isEmpty() ? root : doctype.name();
        boolean isExternal =
                !doctype.publicId().isEmpty() || !doctype.systemId().isEmpty();
        String external = isExternal ? identifiers(doctype.publicId(), doctype.systemId()) : "";
        String own = subset.isEmpty()
                ? doctype.unparsed().stream().map(Aside::declaration).collect(Collectors.joining())
                : subset;
        return new Aside(Kind.DOCTYPE, "", "<!DOCTYPE " + name + external + (own.isEmpty() ? ">" : " [" + own + "]>"));
    }

    private static String declaration(DocumentHead.Unparsed declared) {
        String identifiers = identifiers(declared.publicId(), declared.systemId());
        return declared.notation().isEmpty()
                ? "<!NOTATION " + declared.name() + identifiers.replaceFirst("(?<=\") \"\"$", "") + ">"
                : "<!ENTITY " + declared.name() + identifiers + " NDATA " + declared.notation() + ">";
    }

    private static String identifiers(String publicId, String systemId) {
        char quote = systemId.contains("\"") ? '\'' : '"';
        return (publicId.isEmpty() ? " SYSTEM " : " PUBLIC \"" + publicId + "\" ") + quote + systemId + quote;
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
