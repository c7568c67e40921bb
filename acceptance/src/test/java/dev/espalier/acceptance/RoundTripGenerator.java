package dev.espalier.acceptance;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;

/** Makes up an XSD in two namespaces, and documents that are valid against it. */
final class RoundTripGenerator {
    private static final int TYPES = 5;
    private static final int DEEPEST = 4;
    private static final Map<String, List<String>> VALUES = new TreeMap<>(Map.ofEntries(
            entry(
                    "xs:string",
                    List.of("", " ", "a &amp; &lt;b&gt;", "x,\"y\"\n&#13;z", "007", "é😀", "1|;\\", "TRUE", "w:any")),
            entry("xs:token", List.of("EUR", "\n  EUR\n", "a  b", " ")),
            entry("xs:int", List.of("0", "-7", "+5", " 012 ", "-0")),
            entry("xs:decimal", List.of("1.50", "-.5", "+007.50", "3.", "123456789012345678901234.5")),
            entry("xs:boolean", List.of("true", "0", "1")),
            entry("xs:double", List.of("1E3", "-INF", "0.1", "+.5e-03")),
            entry("xs:date", List.of("2024-02-29", "2024-03-01+05:30")),
            entry(
                    "xs:dateTime",
                    List.of("2024-05-06T07:00:00", "2024-05-06T07:00:00.120Z", "2024-05-06T24:00:00-00:00")),
            entry("xs:hexBinary", List.of("", "CAFE", "cafe")),
            entry("xs:QName", List.of("w:one", "t:two", "three")),
            entry("t:Bit", List.of("0", "1")),
            entry("t:Serial", List.of("0042", "1000")),
            entry("t:NameOrNumber", List.of("w:one", "05")),
            entry("t:Names", List.of("w:one  t:two", "v:four"))));
    private static final String SIMPLE_TYPES = """
            <xs:simpleType name='Bit'><xs:restriction base='xs:boolean'><xs:pattern value='0|1'/></xs:restriction></xs:simpleType>
            <xs:simpleType name='Serial'><xs:restriction base='xs:int'><xs:pattern value='[0-9]{4}'/></xs:restriction></xs:simpleType>
            <xs:simpleType name='NameOrNumber'><xs:union memberTypes='xs:QName xs:int'/></xs:simpleType>
            <xs:simpleType name='Names'><xs:list itemType='xs:QName'/></xs:simpleType>
            """;

    private record Attribute(String name, String type, boolean required) {}

    /** An element of a simple type, or of the complex type at an index. */
    private record Member(
            String name, String simple, int complex, int min, int max, boolean nillable, String byDefault) {}

    /** A complex type, with simple content if it has a text type. Its subtype, if any, adds a member or an attribute. */
    private record Type(
            String compositor,
            boolean repeats,
            List<Member> members,
            List<Attribute> attributes,
            String text,
            boolean mixed,
            boolean anyElement,
            boolean anyAttribute,
            boolean hasSubtype) {}

    private final Random random;
    private final List<Type> types = new ArrayList<>();
    private final boolean qualified;

    RoundTripGenerator(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        qualified = random.nextBoolean();
        IntStream.range(0, TYPES).forEach(index -> types.add(type(index)));
    }

    private boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }

    private <T> T anyOf(Collection<T> items) {
        return List.copyOf(items).get(random.nextInt(items.size()));
    }

    private Type type(int index) {
        List<Attribute> attributes = IntStream.range(0, random.nextInt(3))
                .mapToObj(i -> new Attribute("a" + i, anyOf(VALUES.keySet()), oneIn(3)))
                .toList();
        if (index > 0 && oneIn(5)) {
            return new Type("", false, List.of(), attributes, anyOf(VALUES.keySet()), false, false, oneIn(4), false);
        }
        String compositor = anyOf(List.of("sequence", "sequence", "choice", "all"));
        boolean all = compositor.equals("all");
        boolean repeats = !all && oneIn(3);
        List<Member> members = IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> member("e" + i, index, all || repeats, compositor.equals("choice") && i == 0))
                .toList();
        return new Type(
                compositor, repeats, members, attributes, null, oneIn(5), !all && oneIn(4), oneIn(4), !all && oneIn(3));
    }

    private Member member(String name, int owner, boolean once, boolean simple) {
        int max = once || random.nextBoolean() ? 1 : anyOf(List.of(3, Integer.MAX_VALUE));
        if (simple || random.nextBoolean()) {
            String type = anyOf(VALUES.keySet());
            String byDefault =
                    oneIn(4) && List.of("xs:int", "xs:boolean", "xs:date").contains(type)
                            ? anyOf(VALUES.get(type))
                            : null;
            return new Member(name, type, -1, random.nextInt(Math.min(max, 2) + 1), max, oneIn(3), byDefault);
        }
        int complex = random.nextInt(TYPES);
        return new Member(name, null, complex, complex > owner ? random.nextInt(2) : 0, max, oneIn(4), null);
    }

    String xsd() {
        StringBuilder xsd = new StringBuilder("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t'"
                + " targetNamespace='urn:t' elementFormDefault='" + (qualified ? "" : "un") + "qualified'>\n"
                + "<xs:element name='root' type='t:T0'/>\n" + SIMPLE_TYPES);
        for (int i = 0; i < TYPES; i++) {
            Type type = types.get(i);
            String mixed = " mixed='" + type.mixed() + "'>";
            xsd.append("<xs:complexType name='T" + i + "'" + mixed + content(type) + "</xs:complexType>\n");
            if (type.hasSubtype()) {
                xsd.append(
                        "<xs:complexType name='S" + i + "'" + mixed + "<xs:complexContent><xs:extension base='t:T" + i
                                + "'><xs:sequence><xs:element name='more' type='xs:int' maxOccurs='" + (1 + i % 2)
                                + "'/></xs:sequence>"
                                + "<xs:attribute name='extra' type='xs:int' default='4'/></xs:extension></xs:complexContent></xs:complexType>\n");
            }
        }
        return xsd + "</xs:schema>";
    }

    private static String content(Type type) {
        String attributes = type.attributes().stream()
                        .map(a -> "<xs:attribute name='" + a.name() + "' type='" + a.type() + "'"
                                + (a.required() ? " use='required'/>" : "/>"))
                        .collect(Collectors.joining())
                + (type.anyAttribute() ? "<xs:anyAttribute namespace='##other' processContents='skip'/>" : "");
        if (type.text() != null) {
            return "<xs:simpleContent><xs:extension base='" + type.text() + "'>" + attributes
                    + "</xs:extension></xs:simpleContent>";
        }
        String members = type.members().stream()
                .map(m -> "<xs:element name='" + m.name() + "' type='"
                        + (m.simple() != null ? m.simple() : "t:T" + m.complex())
                        + "' minOccurs='" + m.min() + "' maxOccurs='" + (m.max() > 3 ? "unbounded" : m.max())
                        + "' nillable='"
                        + m.nillable() + (m.byDefault() == null ? "" : "' default='" + m.byDefault()) + "'/>")
                .collect(Collectors.joining());
        String any = type.anyElement() ? "<xs:any namespace='##other' processContents='skip' minOccurs='0'/>" : "";
        return "<xs:" + type.compositor() + (type.repeats() ? " maxOccurs='unbounded'>" : ">") + members + any + "</xs:"
                + type.compositor() + ">" + attributes;
    }

    String document() {
        StringBuilder xml = new StringBuilder("<t:root xmlns:t='urn:t' xmlns:w='urn:w' xmlns:v='urn:v' xmlns:i='"
                + XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI + "'");
        complex(xml.append(qualified && random.nextBoolean() ? " xmlns='urn:t'" : ""), 0, false, 0);
        // XML text in a cell cannot know that a word without a prefix is a name in the default namespace.
        return (xml + "</t:root>").replace("three", qualified ? "t:three" : "three");
    }

    /** Writes the rest of a start tag, and the content. */
    private void complex(StringBuilder xml, int index, boolean nil, int depth) {
        Type type = types.get(index);
        boolean subtype = type.hasSubtype() && random.nextBoolean();
        xml.append(subtype ? " i:type='t:S" + index + "'" : oneIn(20) ? " i:type='t:T" + index + "'" : "");
        xml.append(subtype && random.nextBoolean() ? " extra='1'" : "");
        for (Attribute attribute : type.attributes()) {
            if (attribute.required() || random.nextBoolean()) {
                xml.append(" " + attribute.name() + "='" + anyOf(VALUES.get(attribute.type())) + "'");
            }
        }
        xml.append(type.anyAttribute() && random.nextBoolean() ? " w:x='1&#10;2' xml:lang='en'>" : ">");
        if (!nil && type.text() != null) {
            xml.append(anyOf(VALUES.get(type.text())));
        } else if (!nil) {
            for (int round = type.repeats() && depth < DEEPEST ? 1 + random.nextInt(3) : 1; round > 0; round--) {
                children(xml, type, depth);
            }
            xml.append(subtype ? "<" + prefix() + "more>1</" + prefix() + "more>" : "")
                    .append(between(type));
        }
    }

    private void children(StringBuilder xml, Type type, int depth) {
        List<Member> members = new ArrayList<>(type.members());
        boolean choice = type.compositor().equals("choice");
        boolean any = type.anyElement() && oneIn(3);
        if (!type.compositor().equals("sequence") && depth < DEEPEST) {
            Collections.shuffle(members, random);
        }
        for (Member member : choice ? members.subList(0, any ? 0 : 1) : members) {
            int count = depth >= DEEPEST
                    ? member.min()
                    : member.min() + random.nextInt(Math.min(member.max(), 3) - member.min() + 1);
            for (; count > 0; count--) {
                element(xml.append(between(type)), member, depth + 1);
            }
        }
        xml.append(any ? between(type) + "<w:free w:k='v'>text <plain xmlns=''/><w:in/></w:free>" : "");
    }

    private String between(Type type) {
        return type.mixed() && oneIn(4)
                ? anyOf(VALUES.get("xs:string"))
                : anyOf(List.of("", "", "", " ", "\n  ", "\n  ", " <!-- -->\n"));
    }

    private String prefix() {
        return qualified ? "t:" : "";
    }

    private void element(StringBuilder xml, Member member, int depth) {
        boolean nil = member.nillable() && oneIn(3);
        xml.append("<" + prefix() + member.name()
                + (nil ? " i:nil='true'" : member.nillable() && oneIn(8) ? " i:nil='false'" : ""));
        xml.append(oneIn(8) ? anyOf(List.of(" xmlns:v='urn:other'", " xmlns:w='urn:w'", " xmlns:same='urn:t'")) : "");
        if (member.simple() == null) {
            complex(xml, member.complex(), nil, depth);
        } else {
            xml.append(">"
                    + (nil || (member.byDefault() != null && random.nextBoolean())
                            ? ""
                            : anyOf(VALUES.get(member.simple()))));
        }
        xml.append("</" + prefix() + member.name() + ">");
    }
}
