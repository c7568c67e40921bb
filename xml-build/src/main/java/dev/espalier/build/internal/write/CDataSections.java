package dev.espalier.build.internal.write;

import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.TagSink;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;

/** Cuts text into CDATA sections that parse back to exactly that text. */
final class CDataSections {
    private CDataSections() {}

    static void write(Chars value, Repertoire repertoire, TagSink sink) throws IOException, XMLStreamException {
        char[] text = value.buffer();
        int start = value.start();
        for (int i = start; i < value.end(); ) {
            int next = i + Character.charCount(Character.codePointAt(text, i, value.end()));
            // A parser would read a carriage return as a line feed, and a character reference literally.
            if (text[i] == '\r' || repertoire.firstLacking(text, i, next) == i) {
                section(text, start, i, sink);
                sink.text(text, i, next - i);
                start = next;
            } else if (text[i] == '>' && i - start >= 2 && text[i - 1] == ']' && text[i - 2] == ']') {
                section(text, start, i, sink);
                start = i;
            }
            i = next;
        }
        section(text, start, value.end(), sink);
    }

    private static void section(char[] text, int start, int end, TagSink sink) throws IOException, XMLStreamException {
        if (start < end) {
            sink.cdata(text, start, end - start);
        }
    }
}
