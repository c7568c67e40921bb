package dev.espalier.internal.sample;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import dev.espalier.internal.json.JsonReader;
import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Xsi;
import java.util.Arrays;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Adds one sample to the statistics. This is the hot loop: it allocates only for what is new. */
final class SampleScanner implements Divisible {
    /** What a typed value may have beside its digits. */
    private static final int PUNCTUATION = 64;

    /** Stands for an event that has not been read yet, before the first or after an end tag. */
    private static final int UNREAD = 0;

    private static final int TAGS_AT_A_TIME = 1 << 12;

    final Statistics statistics;
    private final DocumentReader reader;
    private final @Nullable JsonReader json;
    private final ReadLimits limits;
    private final ValueTypes types;
    final OpenElements open;
    private final boolean isPart;
    private int pending = UNREAD;
    private int pauseDepth = -1;
    private boolean paused;
    private final Chars value = new Chars();
    private char[] text = new char[PUNCTUATION];
    private int textLength;
    /** Whether text other than white space has come since the last tag. */
    private boolean inText;

    /** Starts in the innermost of the open elements, which stands for what is around the reader's first tag. */
    SampleScanner(Statistics statistics, OpenElements open, DocumentReader reader, ReadLimits limits, boolean isPart) {
        this.isPart = isPart;
        this.statistics = statistics;
        this.open = open;
        this.reader = reader;
        this.json = reader instanceof JsonReader jsonReader ? jsonReader : null;
        this.limits = limits;
        this.types = new ValueTypes(limits);
        // The statistics have a path for each name, and keep those within the same limit.
        reader.countNames(false);
    }

    @Override
    public boolean advance() {
        paused = false;
        int next = pending == UNREAD ? textAfterChild(open.top().content) : pending;
        for (int i = 0; i < TAGS_AT_A_TIME; i++) {
            if (statistics.isCrowded()) {
                open.across(this::compact);
            }
            if (next == DocumentReader.START) {
                next = element(open.top());
            } else if (next == DocumentReader.END && open.depth() > 0) {
                open.pop();
                next = UNREAD;
            } else if (next == DocumentReader.EMPTY_LIST) {
                emptyList(open.top());
                next = reader.next();
            } else {
                return false;
            }
            if (next == UNREAD) {
                if (open.depth() <= pauseDepth) {
                    paused = true;
                    break;
                }
                next = textAfterChild(open.top().content);
            }
        }
        pending = next;
        return true;
    }

    void compact() {
        if (isPart) {
            throw new DataException("Only the statistics of the whole sample can tell which paths are one.");
        }
        statistics.compact(limits, reader.location());
    }

    @Override
    public void pauseAfterRecords(int parentDepth) {
        pauseDepth = parentDepth;
    }

    @Override
    public boolean isPaused() {
        return paused;
    }

    @Override
    public boolean recordCounts() {
        return open.depth() == 0 || requireNonNull(open.top().lastChild).repeats;
    }

    @Override
    public Optional<Parent> parent() {
        return Optional.of(new SamplePart.Parent(this, open.top().content, open.depth() == 0, limits));
    }

    /** Reads an element up to its first child and returns the event there, or else reads it to its end. */
    private int element(OpenElements.Frame parent) {
        SampledMember member = child(parent);
        SampledContent content = member.content;
        content.count++;
        int event = json == null ? xmlValue(member, content) : jsonValue(member, json);
        if (event == DocumentReader.END) {
            return UNREAD;
        }
        content.textRuns += inText ? 1 : 0;
        open.push(content);
        return event;
    }

    private SampledMember child(OpenElements.Frame frame) {
        String namespace = reader.namespace();
        String localName = reader.localName();
        SampledContent parent = frame.content;
        SampledMember last = frame.lastChild;
        SampledMember member = last == null ? parent.children.first : last.next;
        if (member == null || !member.is(namespace, localName)) {
            member = parent.findChild(namespace, localName);
            if (member == null) {
                if (parent.equals(statistics.document)) {
                    statistics.addRoot(reader);
                }
                member = statistics.addMember(parent.children, namespace, localName);
                // Text beside children has no other type, so there is no need to look at it any more.
                parent.type = json == null ? ValueType.STRING : parent.type;
            } else if (member.name.equals(MapKeys.ENTRY)) {
                member.content.noteEntryIn(namespace);
                // An entry has one path for all its names, but an XML tokenizer remembers each.
                reader.countNames(json == null);
            }
            expect(parent.children, last, member);
        }
        member.count++;
        member.positions += frame.children++;
        frame.lastChild = member;
        if (json != null || !parent.equals(statistics.document)) {
            open.see(frame, member);
        }
        return member;
    }

    private static void expect(SampledMembers siblings, @Nullable SampledMember last, SampledMember member) {
        if (last == null) {
            siblings.first = member;
        } else {
            last.expect(member);
        }
    }

    /** Reads a start tag and the text after it, and returns the next event. */
    private int xmlValue(SampledMember member, SampledContent content) {
        for (int i = reader.declarationCount() - 1; i >= 0; i--) {
            statistics.addPrefix(reader.declaredNamespace(i), reader.declaredPrefix(i));
        }
        if (reader.attributeCount() > 0) {
            attributes(member);
        }
        int event = readText(content);
        if (event == DocumentReader.END && textLength > 0) {
            types.addXml(content, value.set(text, 0, textLength));
        }
        return event;
    }

    private void attributes(SampledMember element) {
        SampledMember last = null;
        int count = reader.attributeCount();
        for (int i = 0; i < count; i++) {
            SampledMember member = last == null ? element.content.attributes.first : last.next;
            if (member == null || !member.is(reader.attributeNamespace(i), reader.attributeLocalName(i))) {
                member = unexpected(element, last, i);
                if (member == null) {
                    continue;
                }
            }
            SampledContent content = member.content;
            if (content.type != ValueType.STRING) {
                types.addXml(content, reader.attributeValue(i));
            }
            member.count++;
            member.positions += i;
            last = member;
        }
    }

    /** Returns the member of an attribute that is not the usual one in its place, or null if it is an instruction. */
    private @Nullable SampledMember unexpected(SampledMember element, @Nullable SampledMember last, int index) {
        String namespace = reader.attributeNamespace(index);
        String localName = reader.attributeLocalName(index);
        if (namespace.equals(Xsi.NAMESPACE) && instruction(element, localName)) {
            return null;
        }
        SampledMembers attributes = element.content.attributes;
        SampledMember member = attributes.find(namespace, localName);
        member = member != null ? member : statistics.addMember(attributes, namespace, localName);
        expect(attributes, last, member);
        return member;
    }

    /** Handles an attribute that speaks to a schema processor, and returns whether it is one. */
    private boolean instruction(SampledMember element, String localName) {
        switch (localName) {
            case "nil" -> element.nillable = true;
            case "type" -> {
                // A name whose prefix is not declared means no type. Flattening keeps it as it is written.
                QName type = Xsi.typeOf(reader);
                if (type != null) {
                    statistics.addSubtype(element.content, type);
                }
            }
            case "schemaLocation", "noNamespaceSchemaLocation" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Reads a scalar to its end, or the start of anything else, and returns the next event. */
    private int jsonValue(SampledMember member, JsonReader json) {
        member.inArray |= json.inArray();
        member.repeats |= json.inArray();
        member.alone |= !json.inArray();
        if (json.topArray() > 1
                && open.top().content.equals(statistics.document)
                && member.content.attributes.isEmpty()) {
            statistics.addMember(member.content.attributes, JsonNames.NAMESPACE, JsonNames.ARRAY.getLocalPart())
                            .content
                            .type =
                    ValueType.LONG;
        }
        JsonKind kind = json.kind();
        if (kind == JsonKind.NULL) {
            member.nillable = true;
        } else {
            member.content.kinds.add(kind);
        }
        int event = member.content.type == ValueType.STRING ? json.nextTag() : json.next();
        if (event != DocumentReader.TEXT) {
            return event;
        }
        types.addJson(member.content, json.text(), kind);
        return json.next();
    }

    private void emptyList(OpenElements.Frame parent) {
        SampledMember member = child(parent);
        member.inArray = true;
        member.repeats = true;
    }

    private int textAfterChild(SampledContent parent) {
        int event = reader.nextNotBlank();
        if (event == DocumentReader.TEXT) {
            parent.hasText = true;
            parent.textRuns++;
            return reader.nextTag();
        }
        return event;
    }

    /** Reads the text after a start tag, keeping it while its type is in question, and returns the next event. */
    private int readText(SampledContent content) {
        textLength = 0;
        inText = false;
        int event;
        while ((event = reader.next()) == DocumentReader.TEXT) {
            if (content.type != ValueType.STRING) {
                keep(content, reader.text());
            }
            inText = inText || !reader.isBlank();
            if (reader.takeEndTag()) {
                event = DocumentReader.END;
                break;
            }
        }
        content.hasText |= inText;
        return event;
    }

    /** Keeps a piece of a value until its end tag, unless it is too long to be anything but text. */
    private void keep(SampledContent content, Chars piece) {
        long length = (long) textLength + piece.length();
        if (length > (long) limits.maxDigits() + PUNCTUATION) {
            content.type = ValueType.STRING;
            return;
        }
        if (length > text.length) {
            text = Arrays.copyOf(text, (int) Math.max(length, text.length * 2L));
        }
        System.arraycopy(piece.buffer(), piece.start(), text, textLength, piece.length());
        textLength = (int) length;
    }
}
