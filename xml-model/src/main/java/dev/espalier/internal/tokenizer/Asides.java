package dev.espalier.internal.tokenizer;

import static java.util.Objects.requireNonNullElse;

import dev.espalier.DocumentHead;
import dev.espalier.internal.xml.Aside;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.events.EntityDeclaration;
import javax.xml.stream.events.NotationDeclaration;
import javax.xml.stream.events.XMLEvent;
import org.codehaus.stax2.DTDInfo;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Keeps what is wanted of the comments, processing instructions and DOCTYPE that a reader passes over. */
final class Asides {
    private final List<DocumentHead.Part> prolog = new ArrayList<>(0);
    private @Nullable List<Aside> all;
    private boolean rootEnded;

    /** Keeps all of them, in a list that the caller empties, and not just those of the head. */
    void keepAllIn(List<Aside> list) {
        all = list;
    }

    boolean keepsAll() {
        return all != null;
    }

    /** Goes on with the list of a reader that this one takes over from. */
    void continueFrom(Asides earlier) {
        all = earlier.all;
    }

    /** Notes that the head is used up, since records may follow that have none. */
    void endRoot() {
        prolog.clear();
        rootEnded = true;
    }

    /** Notes that the next root has the same XML declaration as the first. */
    void repeatDeclaration() {
        rootEnded = false;
    }

    void startDocument() {
        rootEnded = false;
        prolog.clear();
        if (all != null) {
            all.clear();
        }
    }

    /** Takes the tokenizer's current event, which is no tag or text. */
    void take(XMLStreamReader2 tokenizer, int event, boolean inProlog, Guard guard) throws XMLStreamException {
        if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
            guard.name(tokenizer.getPITarget());
        } else if (event == XMLStreamConstants.DTD) {
            guard.doctype();
        }
        DocumentHead.Part part = all == null && !inProlog ? null : part(tokenizer, event, guard);
        if (inProlog && part != null) {
            prolog.add(part);
        }
        if (all != null && (part != null || event == XMLStreamConstants.COMMENT)) {
            String subset = event == XMLStreamConstants.DTD && guard.expandsEntities()
                    ? tokenizer.getDTDInfo().getDTDInternalSubset()
                    : "";
            Aside kept = part == null
                    ? new Aside(Aside.Kind.COMMENT, "", tokenizer.getText())
                    : Aside.of(part, "", requireNonNullElse(subset, ""));
            guard.kept(kept.text().length());
            all.add(kept);
        }
    }

    private static DocumentHead.@Nullable Part part(XMLStreamReader2 tokenizer, int event, Guard guard)
            throws XMLStreamException {
        if (event == XMLStreamConstants.DTD) {
            DTDInfo dtd = tokenizer.getDTDInfo();
            return new DocumentHead.Doctype(
                    dtd.getDTDRootName(),
                    requireNonNullElse(dtd.getDTDPublicId(), ""),
                    requireNonNullElse(dtd.getDTDSystemId(), ""),
                    guard.expandsEntities() ? unparsedIn(tokenizer) : List.of());
        }
        return event == XMLStreamConstants.PROCESSING_INSTRUCTION
                ? new DocumentHead.Instruction(tokenizer.getPITarget(), requireNonNullElse(tokenizer.getPIData(), ""))
                : null;
    }

    /** Returns the notations and unparsed entities of the DOCTYPE itself. Those of a DTD have its file as their place. */
    private static List<DocumentHead.Unparsed> unparsedIn(XMLStreamReader doctype) {
        return Stream.of("javax.xml.stream.notations", "javax.xml.stream.entities")
                .flatMap(kind -> doctype.getProperty(kind) instanceof List<?> all ? all.stream() : Stream.empty())
                .map(XMLEvent.class::cast)
                .filter(declared -> declared.getLocation().getSystemId() == null)
                .flatMap(Asides::unparsed)
                .toList();
    }

    private static Stream<DocumentHead.Unparsed> unparsed(XMLEvent declared) {
        if (declared instanceof NotationDeclaration notation) {
            return unparsed(notation.getName(), notation.getPublicId(), notation.getSystemId(), "");
        }
        return declared instanceof EntityDeclaration entity && entity.getNotationName() != null
                ? unparsed(entity.getName(), entity.getPublicId(), entity.getSystemId(), entity.getNotationName())
                : Stream.empty();
    }

    private static Stream<DocumentHead.Unparsed> unparsed(
            String name, @Nullable String publicId, @Nullable String systemId, String notation) {
        return Stream.of(new DocumentHead.Unparsed(
                name, requireNonNullElse(publicId, ""), requireNonNullElse(systemId, ""), notation));
    }

    DocumentHead head(XMLStreamReader2 tokenizer) {
        Boolean standalone = (tokenizer.standaloneSet() && !rootEnded) ? tokenizer.isStandalone() : null;
        String version = "1.1".equals(tokenizer.getVersion()) ? "1.1" : null;
        return version == null && standalone == null && prolog.isEmpty()
                ? DocumentHead.NONE
                : new DocumentHead(version, standalone, null, prolog, Map.of(), Map.of());
    }
}
