package dev.espalier.internal.xsd;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.xml.xsom.XSSchemaSet;
import com.sun.xml.xsom.parser.XSOMParser;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.bundle.Finder.Found;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.xml.DocumentReader;
import java.io.ByteArrayInputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.EntityResolver;
import org.xml.sax.ErrorHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/** Feeds a schema's files to XSOM, each once, and notes on the way what XSOM does not keep. */
final class XsomLoader {
    /** Hides {@code substitutionGroup} from XSOM, which never returns from a circular one. */
    static final String HIDDEN = "urn:espalier:hidden";

    /** XSOM's own types and the attributes of the xml namespace, by system identifier. */
    private static final Map<String, RecordedSchema> BUILT_IN = new ConcurrentHashMap<>();

    private final Finder finder;
    private final SchemaReferences references;
    private final GrammarNames names;
    private final boolean forValidation;
    private final Set<String> referenced = new HashSet<>();
    private final Set<Map.Entry<Integer, String>> visited = new HashSet<>();
    private final Set<String> namespaces = new HashSet<>(Set.of(XMLConstants.W3C_XML_SCHEMA_NS_URI));
    private final Deque<Found> imports = new ArrayDeque<>();
    private String targetNamespace = "";
    private String mainNamespace = "";
    private String globalElement = "";
    private int schemasInMain = 1;
    private int schemaInMain;
    private boolean usesXmlAttributes;
    private Location position;

    XsomLoader(Finder finder, SchemaReferences references, GrammarNames names, boolean forValidation) {
        this.forValidation = forValidation;
        this.finder = finder;
        this.references = references;
        this.names = names;
        this.position = Location.of(finder.main().name());
    }

    XSSchemaSet load() {
        try {
            XSOMParser parser = new XSOMParser(this::parse);
            parser.setAnnotationParser(Documentation::new);
            parser.setErrorHandler(new DefaultHandler() {
                @Override
                public void error(SAXParseException e) throws SAXException {
                    throw e;
                }
            });
            for (; schemaInMain < schemasInMain; schemaInMain++) {
                parseTop(parser, new InputSource(Finder.systemId(finder.main()) + "#" + schemaInMain));
            }
            while (!imports.isEmpty()) {
                parseTop(parser, new InputSource(Finder.systemId(imports.remove())));
            }
            references.requireImports(namespaces);
            if (usesXmlAttributes && !namespaces.contains(XMLConstants.XML_NS_URI)) {
                parser.parse(new ByteArrayInputStream(SchemaReferences.XML_ATTRIBUTES.getBytes(UTF_8)));
            }
            position = Location.of(finder.main().name());
            return requireNonNull(parser.getResult());
        } catch (SAXParseException e) {
            Location at = e.getPublicId() == null
                    ? position
                    : new Location(e.getPublicId(), e.getLineNumber(), e.getColumnNumber(), "");
            throw new SchemaException(at, "Not a valid XML Schema: " + e.getMessage(), e);
        } catch (SAXException | RuntimeException | InternalError | AssertionError | StackOverflowError e) {
            throw failure(position, e);
        }
    }

    /** Describes whatever XSOM throws when it meets a schema that it did not expect. */
    static EspalierException failure(@Nullable Location at, Throwable cause) {
        if (cause instanceof EspalierException ours) {
            return ours;
        }
        String reason = cause instanceof StackOverflowError
                ? "A definition here contains itself, or definitions nest too deeply."
                : "Not a valid XML Schema: this definition cannot be understood (" + cause + ").";
        return new SchemaException(at, reason, cause);
    }

    private void parseTop(XSOMParser parser, InputSource source) throws SAXException {
        targetNamespace = "";
        parser.parse(source);
    }

    private void parse(InputSource source, ContentHandler out, ErrorHandler errors, EntityResolver resolver)
            throws SAXException {
        if (source.getByteStream() != null) {
            builtIn(source).play(out);
            return;
        }
        boolean isMain = source.getSystemId().contains("#");
        Found file = finder.file(source.getSystemId());
        try (DocumentReader reader = finder.input().open(file.source())) {
            SchemaEvents events = new SchemaEvents(
                    reader,
                    source.getSystemId(),
                    out,
                    (element, attributes, depth, tag) -> edit(file, element, attributes, depth, tag));
            int schemas = events.play(isMain ? schemaInMain : 0);
            schemasInMain = isMain ? schemas : schemasInMain;
        } catch (SyntaxException e) {
            throw new SchemaException(e.location().orElse(null), e.reason(), e);
        }
    }

    private RecordedSchema builtIn(InputSource source) throws SAXException {
        String name = String.valueOf(source.getSystemId());
        RecordedSchema recording = BUILT_IN.get(name);
        if (recording == null) {
            recording = new RecordedSchema();
            try (DocumentReader reader =
                    finder.input().open(Source.of(source.getByteStream()).named("built-in"))) {
                SchemaEvents.Editor editor = (element, attributes, depth, tag) ->
                        !element.equals("annotation") && affectsColumns(element, attributes);
                new SchemaEvents(reader, "built-in", recording, editor).play(0);
            }
            BUILT_IN.put(name, recording);
        }
        return recording;
    }

    private boolean edit(Found file, String element, AttributesImpl attributes, int depth, DocumentReader tag) {
        position = tag.location();
        for (int i = 0; !element.equals("annotation") && i < tag.declarationCount(); i++) {
            names.bind(tag.declaredPrefix(i), tag.declaredNamespace(i));
        }
        if (depth == 2) {
            globalElement = element.equals("element") ? SchemaReferences.value(attributes, "name") : "";
        }
        switch (element) {
            case "schema" -> {
                targetNamespace =
                        Objects.requireNonNullElse(attributes.getValue("", "targetNamespace"), targetNamespace);
                mainNamespace = visited.isEmpty() ? targetNamespace : mainNamespace;
                namespaces.add(targetNamespace);
                visited.add(Map.entry(file.number(), targetNamespace));
            }
            case "import" -> {
                // Imports wait their turn: XSOM would read a file again for each one, and nest the calls.
                String namespace = SchemaReferences.value(attributes, "namespace");
                references
                        .imported(file, attributes, position)
                        .filter(found -> visited.add(Map.entry(found.number(), namespace)))
                        .ifPresent(imports::add);
                return false;
            }
            case "include", "redefine" -> {
                Found included = references.include(file, attributes, position);
                SchemaReferences.set(attributes, "schemaLocation", Finder.systemId(included));
                boolean first = visited.add(Map.entry(included.number(), targetNamespace));
                return imports.remove(included) || first || element.equals("redefine");
            }
            case "element" -> noteElement(attributes);
            case "attribute", "attributeGroup" ->
                usesXmlAttributes |= SchemaReferences.value(attributes, "ref").startsWith("xml:");
            default -> {}
        }
        return forValidation || affectsColumns(element, attributes);
    }

    /** Constraints that only validation needs are a good part of most schemas, and of XSOM's time. */
    private static boolean affectsColumns(String element, AttributesImpl attributes) {
        return switch (element) {
            case "pattern", "minLength", "key", "keyref", "unique" -> false;
            case "enumeration" -> {
                String value = SchemaReferences.value(attributes, "value");
                boolean mayBeInteger = !value.isEmpty() && !Character.isLetter(value.charAt(0));
                yield mayBeInteger;
            }
            default -> true;
        };
    }

    private void noteElement(AttributesImpl attributes) {
        String ref = SchemaReferences.value(attributes, "ref");
        String localName = ref.substring(ref.indexOf(':') + 1);
        if (!localName.equals(globalElement)) {
            referenced.add(localName);
        }
        int head = attributes.getIndex("", "substitutionGroup");
        if (head >= 0) {
            attributes.setURI(head, HIDDEN);
        }
    }

    /** Returns whether the definition of something else refers to an element of this local name. */
    boolean isReferenced(String localName) {
        return referenced.contains(localName);
    }

    String mainNamespace() {
        return mainNamespace;
    }
}
