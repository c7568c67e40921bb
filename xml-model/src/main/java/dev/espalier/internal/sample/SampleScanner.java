package dev.espalier.internal.sample;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonReader;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import java.util.Arrays;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Adds one sample to the statistics. This is the hot loop: it allocates only for what is new. */
final class SampleScanner {
    private static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
    /** What a typed value may have beside its digits. */
    private static final int PUNCTUATION = 64;

    private final Statistics statistics;
    private final DocumentReader reader;
    private final @Nullable JsonReader json;
    private final ReadLimits limits;
    private final ValueTypes types;
    private final OpenElements open = new OpenElements();
    private final Chars value = new Chars();
    private char[] text = new char[PUNCTUATION];
    private int textLength;
    private OpenElements.Frame frame;

    SampleScanner(Statistics statistics, DocumentReader reader, ReadLimits limits) {
        this.statistics = statistics;
        this.reader = reader;
        this.json = reader instanceof JsonReader jsonReader ? jsonReader : null;
        this.limits = limits;
        this.types = new ValueTypes(limits);
        this.frame = open.push(statistics.document);
    }

    /** Reads the sample from its first start tag, where the reader stands. */
    void scan() {
        for (int event = DocumentReader.START; event != DocumentReader.END_OF_INPUT; event = reader.next()) {
            switch (event) {
                case DocumentReader.START -> start();
                case DocumentReader.END -> end();
                case DocumentReader.TEXT -> text();
                default -> emptyList();
            }
        }
        open.pop();
    }

    private void start() {
        Member member = child();
        endRun();
        frame = open.push(member.content);
        frame.content.count++;
        textLength = 0;
        if (json != null) {
            jsonValue(member, json);
            return;
        }
        for (int i = reader.declarationCount() - 1; i >= 0; i--) {
            statistics.addPrefix(reader.declaredNamespace(i), reader.declaredPrefix(i));
        }
        if (reader.attributeCount() > 0) {
            attributes(member);
        }
    }

    private Member child() {
        if (statistics.isCrowded()) {
            open.across(() -> statistics.compact(limits, reader.location()));
        }
        String namespace = reader.namespace();
        String localName = reader.localName();
        Content parent = frame.content;
        Member last = frame.lastChild;
        Member member = last == null ? parent.children.first : last.next;
        if (member == null || !member.is(namespace, localName)) {
            member = parent.findChild(namespace, localName);
            if (member == null) {
                member = statistics.addMember(parent.children, namespace, localName);
                // Text beside children has no other type, so there is no need to look at it any more.
                parent.type = json == null ? ValueType.STRING : parent.type;
            }
            expect(parent.children, last, member);
        }
        member.count++;
        member.positions += frame.children++;
        frame.lastChild = member;
        open.see(member);
        return member;
    }

    private static void expect(Members siblings, @Nullable Member last, Member member) {
        if (last == null) {
            siblings.first = member;
        } else {
            last.expect(member);
        }
    }

    private void attributes(Member element) {
        Members attributes = frame.content.attributes;
        Member last = null;
        for (int i = 0; i < reader.attributeCount(); i++) {
            String namespace = reader.attributeNamespace(i);
            String localName = reader.attributeLocalName(i);
            Member member = last == null ? attributes.first : last.next;
            if (member == null || !member.is(namespace, localName)) {
                if (namespace.equals(XSI) && instruction(element, localName, i)) {
                    continue;
                }
                member = attributes.find(namespace, localName);
                member = member != null ? member : statistics.addMember(attributes, namespace, localName);
                expect(attributes, last, member);
            }
            member.count++;
            member.positions += i;
            if (member.content.type != ValueType.STRING) {
                types.addXml(member.content, reader.attributeValue(i));
            }
            last = member;
        }
    }

    /** Handles an attribute that speaks to a schema processor, and returns whether it is one. */
    private boolean instruction(Member element, String localName, int index) {
        switch (localName) {
            case "nil" -> element.nillable = true;
            case "type" -> statistics.addSubtype(frame.content, typeName(reader, index));
            case "schemaLocation", "noNamespaceSchemaLocation" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Returns the type that an {@code xsi:type} attribute names. */
    static QName typeName(DocumentReader reader, int attribute) {
        String name = reader.attributeValue(attribute).toString().strip();
        int colon = name.indexOf(':');
        String namespace = reader.resolve(name.substring(0, Math.max(colon, 0)));
        if (namespace == null) {
            throw new DataException(
                    reader.location(),
                    "The xsi:type " + Messages.quote(name)
                            + " has a prefix that is not declared. Declare it with xmlns:" + name.substring(0, colon)
                            + ".");
        }
        return new QName(namespace, name.substring(colon + 1));
    }

    private void jsonValue(Member member, JsonReader json) {
        member.inArray |= json.inArray();
        member.repeats |= json.inArray();
        member.alone |= !json.inArray();
        if (json.kind() == JsonKind.NULL) {
            member.nillable = true;
        } else {
            frame.content.kinds.add(json.kind());
        }
    }

    private void emptyList() {
        Member member = child();
        member.inArray = true;
        member.repeats = true;
    }

    private void text() {
        Content content = frame.content;
        if (json != null) {
            types.addJson(content, reader.text(), json.kind());
            return;
        }
        if (content.type != ValueType.STRING) {
            keep(reader.text());
        }
        frame.inText = frame.inText || !reader.isBlank();
    }

    /** Keeps a piece of a value until its end tag, unless it is too long to be anything but text. */
    private void keep(Chars piece) {
        long length = (long) textLength + piece.length();
        if (length > (long) limits.maxDigits() + PUNCTUATION) {
            frame.content.type = ValueType.STRING;
            return;
        }
        if (length > text.length) {
            text = Arrays.copyOf(text, (int) Math.max(length, text.length * 2L));
        }
        System.arraycopy(piece.buffer(), piece.start(), text, textLength, piece.length());
        textLength = (int) length;
    }

    private void end() {
        endRun();
        if (textLength > 0) {
            types.addXml(frame.content, value.set(text, 0, textLength));
            textLength = 0;
        }
        frame = open.pop();
    }

    private void endRun() {
        if (frame.inText) {
            frame.inText = false;
            frame.content.hasText = true;
            frame.content.textRuns += frame.children > 0 ? 1 : 0;
        }
    }
}
