package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.UncheckedStreamException;
import dev.espalier.Source;
import java.io.IOException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;

/** Chooses a document's tokenizer by what stands before its root: Aalto for UTF-8 that needs no DTD, or else Woodstox. */
final class Prolog {
    private final XmlInput factories;
    private final MeteredInput input;
    private final XmlReader reader;
    private String encoding = UTF_8.name();

    Prolog(XmlInput factories, MeteredInput input, XmlReader reader) {
        this.factories = factories;
        this.input = input;
        this.reader = reader;
    }

    /** Returns the encoding that the document is read in. */
    String encoding() {
        return encoding;
    }

    /** Gives the reader Aalto, and returns whether that got to the root's start tag and can read the rest. */
    boolean aaltoReachesRoot(boolean keepsDoctype) {
        try {
            XMLStreamReader2 aalto = reader.use(factories.aalto().createXMLStreamReader(input));
            if (!UTF_8.name().equals(aalto.getEncoding()) || "1.1".equals(aalto.getVersion())) {
                return false;
            }
            for (int event = aalto.next(); event != XMLStreamConstants.START_ELEMENT; event = aalto.next()) {
                if (event == XMLStreamConstants.DTD && (keepsDoctype || needsDtd(aalto))) {
                    return false;
                }
                reader.keepAside();
            }
            return true;
        } catch (XMLStreamException | UncheckedStreamException e) {
            // Woodstox knows more encodings, and otherwise meets the same fault.
            return false;
        }
    }

    /**
     * A DOCTYPE that only names a DTD, where none was given, brings no entities or defaults. Aalto has stopped at its end
     * or at the [ of its declarations, and must not be asked for those: a quote in a comment makes it read on and on.
     */
    private boolean needsDtd(XMLStreamReader2 aalto) {
        int offset = aalto.getLocationInfo().getCurrentLocation().getCharacterOffset();
        return factories.hasDtd() || !input.justRead('>', offset - 1);
    }

    /** Gives the reader Woodstox, at the start of the document. */
    void startOverWithWoodstox(Source source) throws XMLStreamException, IOException {
        if (!source.isDecoded()) {
            input.restart();
            encoding = factories.woodstox().createXMLStreamReader(input).getEncoding();
        }
        input.restart();
        reader.use(factories.woodstox().createXMLStreamReader(Tokenizers.decode(input, encoding)));
    }
}
