package dev.espalier.build;

import dev.espalier.OutputOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** Reads documents back with the JDK, which shares no code with the composer. */
final class Dom {
    private Dom() {}

    static Document parse(byte[] xml) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setCoalescing(true);
        return factory.newDocumentBuilder().parse(new ByteArrayInputStream(xml));
    }

    static byte[] bytes(Writable document) {
        var out = new ByteArrayOutputStream();
        document.writeTo(out);
        return out.toByteArray();
    }

    /** Returns the text of each node that a path selects in the written document. */
    static List<String> texts(Writable document, String path) throws Exception {
        var nodes = (NodeList) XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(path, parse(bytes(document)), XPathConstants.NODESET);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }

    /** Returns a document without its declaration. */
    static String xml(XmlComposer composer) {
        return composer.output(OutputOptions.DEFAULT.withDeclaration(false)).asString();
    }
}
