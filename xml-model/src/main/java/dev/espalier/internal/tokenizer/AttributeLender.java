package dev.espalier.internal.tokenizer;

import dev.espalier.internal.text.Chars;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;

/**
 * Borrows an attribute's characters through the typed API, the only one that makes no string. That API trims, so the
 * loan counts only where the characters on both sides show that nothing was cut.
 */
final class AttributeLender extends TypedValueDecoder {
    private final Chars value = new Chars();
    private boolean whole;

    Chars lend(XMLStreamReader2 tag, int index) throws XMLStreamException {
        whole = false;
        tag.getAttributeAs(index, this);
        return whole ? value : value.set(tag.getAttributeValue(index));
    }

    @Override
    public void decode(char[] buffer, int start, int end) {
        whole = (start == 0 || !isBlank(buffer[start - 1])) && (end == buffer.length || !isBlank(buffer[end]));
        value.set(buffer, start, end);
    }

    @Override
    public void decode(String trimmed) {}

    @Override
    public void handleEmptyValue() {}

    private static boolean isBlank(char c) {
        return c != 0 && Chars.isSpace(c);
    }
}
