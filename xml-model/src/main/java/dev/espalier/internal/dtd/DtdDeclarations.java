package dev.espalier.internal.dtd;

import static dev.espalier.internal.xml.DtdParser.DTD_FILE;

import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.bundle.Finder.Found;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DtdParser;
import dev.espalier.internal.xml.Limit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** The declarations of a DTD file or of a document's DOCTYPE, with parameter entities and conditions resolved. */
final class DtdDeclarations extends DefaultHandler2 {
    /** An element's content model as the parser spells it, without white space. */
    record Element(String model, Location location) {}

    record Attribute(
            String type, boolean required, @Nullable String defaultValue) {}

    /** Only a document's prolog is needed, and the document may be of any size. */
    private static final int LONGEST_START = 16 << 20;

    final Map<String, Element> elements = new LinkedHashMap<>();
    final Map<String, Map<String, Attribute>> attributes = new LinkedHashMap<>();
    /** The attributes of a document's root element, which may bind prefixes that the DTD does not. */
    final Map<String, String> rootAttributes = new LinkedHashMap<>();

    private final Finder finder;
    private final Found main;
    private final Set<String> attributeNames = new HashSet<>();
    private final Set<String> entities = new HashSet<>();
    private @Nullable Locator locator;
    private @Nullable String documentRoot;
    private @Nullable String externalSubset;
    private boolean wrapped;
    private boolean complete;

    DtdDeclarations(Finder finder) {
        this.finder = finder;
        this.main = finder.startOfMain(LONGEST_START);
        try {
            parse(source(main));
        } catch (SchemaException notADocument) {
            if (documentRoot != null || complete) {
                throw notADocument;
            }
            if (main.bytes().length == LONGEST_START) {
                throw new LimitException(
                        Location.of(main.name()),
                        "A DTD must be smaller than " + Messages.count(LONGEST_START)
                                + " bytes. Split it into several files.");
            }
            wrapped = true;
            parse(new InputSource(new StringReader("<!DOCTYPE any SYSTEM '" + Finder.systemId(main) + "'><any/>")));
        }
    }

    /** Returns the name in the DOCTYPE, if the main file is a document. */
    Optional<String> documentRoot() {
        return Optional.ofNullable(documentRoot);
    }

    private void parse(InputSource source) {
        try {
            DtdParser.of(this, finder.limits()).parse(source, this);
        } catch (SAXParseException e) {
            // What follows the DOCTYPE is not the DTD's business.
            if (!complete) {
                throw failure(e);
            }
        } catch (EspalierException e) {
            throw e;
        } catch (SAXException | IOException | ParserConfigurationException | RuntimeException | StackOverflowError e) {
            throw new SchemaException(here(), "Not a valid DTD: " + e, e);
        }
    }

    private EspalierException failure(SAXParseException e) {
        Location at = locate(e.getSystemId(), e.getLineNumber(), e.getColumnNumber());
        String complaint = String.valueOf(e.getMessage());
        if (DtdParser.isAmplification(e)) {
            return Limit.AMPLIFICATION.passed(finder.limits(), at);
        }
        String hint = complaint.contains("UTF-8") ? " Declare the file's real encoding, or save it as UTF-8." : "";
        return new SchemaException(at, "Not a valid DTD: " + complaint + hint, e);
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        this.locator = locator;
    }

    private Location here() {
        return locator == null
                ? Location.of(main.name())
                : locate(locator.getSystemId(), locator.getLineNumber(), locator.getColumnNumber());
    }

    private Location locate(@Nullable String systemId, int line, int column) {
        // Inside an internal entity, the parser counts that entity's lines.
        return systemId == null
                ? Location.of(main.name())
                : new Location(finder.file(systemId).name(), Math.max(0, line), Math.max(0, column), "");
    }

    @Override
    public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
        documentRoot = wrapped ? null : name;
        externalSubset = systemId;
    }

    @Override
    public void endDTD() {
        complete = true;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes written) throws SAXException {
        if (!complete) {
            complete = true;
            throw new SchemaException(
                    here(), "This document has no DOCTYPE, so it holds no DTD. Use it as a sample instead.", null);
        }
        for (int i = 0; i < written.getLength(); i++) {
            rootAttributes.put(written.getQName(i), written.getValue(i));
        }
        throw new SAXParseException("The prolog has ended", null);
    }

    @Override
    public void internalEntityDecl(String name, String value) {
        entities.add(name);
    }

    /** The parser passes over an undeclared parameter entity, which would leave declarations out unnoticed. */
    @Override
    public void startEntity(String name) {
        if (name.startsWith("%") && !entities.contains(name)) {
            throw new SchemaException(
                    here(), "The parameter entity " + name + "; is not declared before it is used.", null);
        }
    }

    @Override
    public void elementDecl(String name, String model) {
        elements.putIfAbsent(name, new Element(model, here()));
        countNames();
    }

    @Override
    public void attributeDecl(String element, String name, String type, @Nullable String mode, @Nullable String value) {
        Map<String, Attribute> declared = attributes.computeIfAbsent(element, unused -> new LinkedHashMap<>());
        declared.putIfAbsent(name, new Attribute(type, "#REQUIRED".equals(mode), value));
        if (declared.size() > finder.limits().maxAttributes()) {
            throw Limit.ATTRIBUTES.passed(finder.limits(), here());
        }
        attributeNames.add(name);
        countNames();
    }

    private void countNames() {
        if (elements.size() + attributeNames.size() > finder.limits().maxNames()) {
            throw Limit.NAMES.passed(finder.limits(), here());
        }
    }

    /** Keeps a general entity's file if it is one of the DTD's own. If not, only a reference to it is an error. */
    @Override
    public void externalEntityDecl(String name, @Nullable String publicId, String systemId) {
        entities.add(name);
        if (wrapped && !name.startsWith("%")) {
            find(publicId, locator == null ? null : locator.getSystemId(), systemId);
        }
    }

    /** Never returns null, which would let the parser open the file or URL itself. */
    @Override
    public InputSource resolveEntity(
            @Nullable String name, @Nullable String publicId, @Nullable String base, String systemId) {
        boolean isSubset = systemId.equals(externalSubset);
        if (wrapped && isSubset) {
            return source(main);
        }
        Found file = find(publicId, base, systemId).orElseThrow(() -> {
            boolean refused = !DTD_FILE.matcher(systemId).matches() && !(wrapped && systemId.matches("\\w[\\w./-]*"));
            return refused
                    ? new SchemaException(
                            here(),
                            "The external entity " + Messages.quote(systemId)
                                    + " is not read, because a DTD may open only its own files. Give the file a name that ends in .dtd, .mod or .ent, or map it in an XML catalog.",
                            null)
                    : Finder.missing(here(), systemId);
        });
        if (isSubset) {
            finder.link(main, Finder.EXTERNAL_SUBSET, file);
        }
        return source(file);
    }

    /** An entity can copy any text into a value, so a DTD must not be able to name just any file. */
    private Optional<Found> find(@Nullable String publicId, @Nullable String base, String systemId) {
        return finder.findEntity(
                finder.file(base),
                systemId,
                Objects.requireNonNullElse(publicId, ""),
                place -> DTD_FILE.matcher(place.path()).matches() || (wrapped && place.isUnder(main.place())));
    }

    private static InputSource source(Found file) {
        InputSource source = new InputSource(new ByteArrayInputStream(file.bytes()));
        source.setSystemId(Finder.systemId(file));
        return source;
    }
}
