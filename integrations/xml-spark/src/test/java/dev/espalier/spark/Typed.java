package dev.espalier.spark;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A document with an awkward value of every type. */
final class Typed {
    private static final String[][] VALUES = {
        {"boolean", "true"},
        {"int", "-2147483648"},
        {"long", "9223372036854775807"},
        {"integer", "123456789012345678901234567890"},
        {"decimal", "12345678901234567.8900"},
        {"float", "1E3"},
        {"double", "-INF"},
        {"date", "1582-10-10+14:00"},
        {"time", "23:59:00.123456789Z"},
        {"dateTime", "0001-01-01T00:00:00.5-05:30"},
        {"hexBinary", "00ff"},
        {"string", " Zoë &amp; 𝄞 "}
    };

    static final String DOCUMENT = Stream.of(VALUES)
            .map(value -> "<" + value[0] + ">" + value[1] + "</" + value[0] + ">")
            .collect(Collectors.joining("", "<r>", "</r>"));

    private Typed() {}

    static String schema(String content) {
        return "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>" + content + "</xs:schema>";
    }

    static String writeSchema(Path folder) {
        String elements = Stream.of(VALUES)
                .map(value -> "<xs:element name='" + value[0] + "' type='xs:" + value[0] + "'/>")
                .collect(Collectors.joining());
        return Local.write(
                        folder,
                        "typed.xsd",
                        schema("<xs:element name='r'><xs:complexType><xs:sequence>" + elements
                                + "</xs:sequence></xs:complexType></xs:element>"))
                .toString();
    }

    static String writeDocument(Path folder) {
        return Local.write(folder, "typed.xml", DOCUMENT).toString();
    }
}
