package dev.espalier.internal.xsd;

import com.sun.xml.xsom.XSAnnotation;
import com.sun.xml.xsom.XSComponent;
import com.sun.xml.xsom.parser.AnnotationContext;
import com.sun.xml.xsom.parser.AnnotationParser;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.EntityResolver;
import org.xml.sax.ErrorHandler;
import org.xml.sax.helpers.DefaultHandler;

/** Turns annotations into descriptions, and carries them through XSOM as plain text. */
final class Documentation extends AnnotationParser {
    private final StringBuilder text = new StringBuilder();

    /**
     * Reads from the start tag of an annotation to its end tag. ISO 20022, UBL and others mix a definition with
     * bookkeeping, so a part that is labelled as the definition stands for the whole.
     */
    static String read(DocumentReader reader) {
        StringBuilder text = new StringBuilder();
        String definition = "";
        int definitionStart = 0;
        int definitionDepth = 0;
        for (int depth = 1; depth > 0; ) {
            int event = reader.next();
            if (event == DocumentReader.TEXT) {
                appendWords(text, reader.text());
            } else if (event == DocumentReader.END) {
                if (depth-- == definitionDepth && definition.isEmpty()) {
                    definition = text.substring(definitionStart).strip();
                    definitionDepth = 0;
                }
            } else if (depth == 1 && !reader.localName().equals("documentation")) {
                reader.skipElement();
            } else {
                if (++depth == 2) {
                    appendWords(text, " ");
                }
                if (definitionDepth == 0 && isDefinition(reader)) {
                    definitionDepth = depth;
                    definitionStart = text.length();
                }
            }
        }
        return definition.isEmpty() ? text.toString().strip() : definition;
    }

    private static boolean isDefinition(DocumentReader tag) {
        String source = tag.attribute("source");
        String label = source.isEmpty() ? tag.localName() : source;
        return label.equalsIgnoreCase("definition") || label.equalsIgnoreCase("description");
    }

    private static void appendWords(StringBuilder text, CharSequence more) {
        boolean afterSpace = text.isEmpty() || text.charAt(text.length() - 1) == ' ';
        for (int i = 0; i < more.length(); i++) {
            char c = more.charAt(i);
            boolean space = Chars.isSpace(c);
            if (!space || !afterSpace) {
                text.append(space ? ' ' : c);
            }
            afterSpace = space;
        }
    }

    /** Returns the description of the first of the components that has one, or the empty string. */
    static String of(XSComponent... components) {
        for (XSComponent component : components) {
            XSAnnotation annotation = component.getAnnotation();
            if (annotation != null && annotation.getAnnotation() instanceof String description) {
                return description;
            }
        }
        return "";
    }

    @Override
    public ContentHandler getContentHandler(
            AnnotationContext context, String parent, ErrorHandler errors, EntityResolver resolver) {
        return new DefaultHandler() {
            @Override
            public void characters(char[] characters, int start, int length) {
                text.append(characters, start, length);
            }
        };
    }

    @Override
    public Object getResult(@Nullable Object existing) {
        return text.toString();
    }
}
