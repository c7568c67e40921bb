package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.xml.TagSink;
import dev.espalier.internal.xml.XmlName;
import java.io.IOException;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Some calls of a {@link TagSink}, recorded by one thread for another to play. */
final class Tape {
    static final int CHARACTERS = 1 << 17;
    private static final int EVENTS = 1 << 15;

    static final int START = 0;
    static final int NAMESPACE = 1;
    static final int ATTRIBUTE = 2;
    static final int CONTENT = 3;
    static final int END_EMPTY = 4;
    static final int END = 5;
    static final int TEXT = 6;
    private static final int KIND_BITS = 3;

    /** The kind of each call, and above it the length of its text. */
    private final int[] events = new int[EVENTS];

    private final @Nullable Object[] subjects = new Object[EVENTS];
    private final char[] text = new char[CHARACTERS];
    private int eventCount;
    private int subjectCount;
    private int textLength;

    boolean hasRoom(int characters) {
        return eventCount < EVENTS && characters <= CHARACTERS - textLength;
    }

    void add(int kind) {
        events[eventCount++] = kind;
    }

    void add(int kind, char[] value, int start, int length) {
        events[eventCount++] = length << KIND_BITS | kind;
        System.arraycopy(value, start, text, textLength, length);
        textLength += length;
    }

    /** Gives the next call its name or prefix. */
    Tape about(Object subject) {
        subjects[subjectCount++] = subject;
        return this;
    }

    /** Makes the calls, and is then empty. */
    Tape play(TagSink sink) throws IOException, XMLStreamException {
        int subject = 0;
        int start = 0;
        for (int i = 0, count = eventCount; i < count; i++) {
            int length = events[i] >>> KIND_BITS;
            switch (events[i] & (1 << KIND_BITS) - 1) {
                case START -> sink.startTag(nameAt(subject++));
                case NAMESPACE -> sink.namespace(String.valueOf(subjects[subject++]), new String(text, start, length));
                case ATTRIBUTE -> sink.attribute(nameAt(subject++), text, start, length);
                case CONTENT -> sink.content();
                case END_EMPTY -> sink.endEmpty();
                case END -> sink.endTag(nameAt(subject++));
                default -> sink.text(text, start, length);
            }
            start += length;
        }
        eventCount = 0;
        subjectCount = 0;
        textLength = 0;
        return this;
    }

    private XmlName nameAt(int index) {
        return (XmlName) requireNonNull(subjects[index]);
    }
}
