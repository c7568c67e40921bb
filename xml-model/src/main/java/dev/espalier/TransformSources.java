package dev.espalier;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import javax.xml.stream.XMLStreamReader;
import javax.xml.transform.Result;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMResult;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stax.StAXSource;
import javax.xml.transform.stream.StreamResult;
import org.xml.sax.InputSource;

/** Converts between the sources of {@code javax.xml.transform} and ours. */
final class TransformSources {
    private TransformSources() {}

    static Source toSource(javax.xml.transform.Source given) {
        Source source = unnamed(given);
        return given.getSystemId() == null ? source : source.named(given.getSystemId());
    }

    private static Source unnamed(javax.xml.transform.Source given) {
        if (given instanceof DOMSource dom) {
            return Source.of(dom.getNode());
        }
        XMLStreamReader stax = given instanceof StAXSource source ? source.getXMLStreamReader() : null;
        if (stax != null) {
            return Source.of(stax);
        }
        InputSource input = given instanceof SAXSource sax && sax.getXMLReader() != null
                ? null
                : SAXSource.sourceToInputSource(given);
        if (input == null) {
            // Such a source pushes its events, and a tree is the only way to pull them on the same thread.
            DOMResult tree = new DOMResult();
            try {
                copy(given, tree);
            } catch (IOException e) {
                throw EspalierException.io("read", given.getClass().getSimpleName(), e);
            }
            return Source.of(tree.getNode());
        } else if (input.getCharacterStream() != null) {
            return Source.of(input.getCharacterStream());
        } else if (input.getByteStream() != null) {
            return Source.of(input.getByteStream());
        }
        String location = String.valueOf(input.getSystemId());
        if (!location.matches("\\p{Alpha}{2,}:.*")) {
            return Source.of(Path.of(location));
        }
        URI uri = URI.create(location);
        return uri.getScheme().equals("file")
                ? Source.of(Path.of(uri))
                : Source.of(location, () -> uri.toURL().openStream());
    }

    /** Writes parsed XML out, for those who need a source's bytes rather than its content. */
    static InputStream serialize(javax.xml.transform.Source parsed) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copy(parsed, new StreamResult(bytes));
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    private static void copy(javax.xml.transform.Source from, Result to) throws IOException {
        try {
            TransformerFactory.newDefaultInstance().newTransformer().transform(from, to);
        } catch (TransformerException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
