package dev.espalier.internal.xml;

import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.DTDInfo;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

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

    /** Returns the current event of a tokenizer, or null if it is no aside. */
    static @Nullable Aside at(XMLStreamReader2 tokenizer) throws XMLStreamException {
        return switch (tokenizer.getEventType()) {
            case XMLStreamConstants.COMMENT -> new Aside(Kind.COMMENT, "", tokenizer.getText());
            case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                new Aside(Kind.INSTRUCTION, tokenizer.getPITarget(), Objects.toString(tokenizer.getPIData(), ""));
            case XMLStreamConstants.DTD -> new Aside(Kind.DOCTYPE, "", doctype(tokenizer.getDTDInfo()));
            default -> null;
        };
    }

    private static String doctype(DTDInfo dtd) {
        StringBuilder text = new StringBuilder("<!DOCTYPE ").append(dtd.getDTDRootName());
        String publicId = dtd.getDTDPublicId();
        String systemId = dtd.getDTDSystemId();
        if (systemId != null && !systemId.isEmpty()) {
            char quote = systemId.contains("\"") ? '\'' : '"';
            text.append(publicId == null || publicId.isEmpty() ? " SYSTEM " : " PUBLIC \"" + publicId + "\" ");
            text.append(quote).append(systemId).append(quote);
        }
        String subset = dtd.getDTDInternalSubset();
        return text + (subset == null || subset.isEmpty() ? ">" : " [" + subset + "]>");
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
