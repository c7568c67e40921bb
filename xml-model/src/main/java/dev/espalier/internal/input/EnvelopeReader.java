package dev.espalier.internal.input;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DocumentHead;
import dev.espalier.Framing;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Setting;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Shows only the documents in an envelope. Each root seems to declare all the namespaces that are in scope, and has the
 * values of the envelope columns as further attributes.
 */
final class EnvelopeReader extends FramingStage {
    private static final int LISTED_PATHS = 8;
    private static final int LISTED_DEPTH = 3;

    private final Framing framing;
    private final ReadLimits limits;
    private final List<NodePath> parsed;
    private final EnvelopePaths paths;
    private final List<EnvelopeColumn> columns;
    private final Chars lent = new Chars();

    /** The innermost open element of the envelope. */
    private EnvelopeElement open;

    private List<Map.Entry<String, String>> declarations = List.of();
    private final List<Map.Entry<String, String>> values = new ArrayList<>();

    private @Nullable EnvelopeElement lastRoot;
    private final Map<String, String> lastRootDeclares = new HashMap<>();
    private boolean countsNamesInDocuments = true;

    // For the error if nothing matches.
    private boolean matched;
    private final Set<String> seenPaths = new LinkedHashSet<>();
    private final Set<String> seenPrefixes = new HashSet<>();

    EnvelopeReader(DocumentReader reader, Framing framing, List<NodePath> parsed, ReadLimits limits) {
        super(reader);
        this.framing = framing;
        this.limits = limits;
        this.parsed = parsed;
        this.paths = new EnvelopePaths(parsed);
        this.columns = framing.envelopeColumns().keySet().stream()
                .map(EnvelopeColumn::new)
                .toList();
        this.open = new EnvelopeElement(null, new QName(""), paths.outside, Map.of());
    }

    /** Returns a stage like this one for a stretch of the source. */
    EnvelopeReader over(DocumentReader stretch) {
        EnvelopeReader stage = new EnvelopeReader(stretch, framing, parsed, limits);
        stage.matched = true;
        return stage;
    }

    boolean hasColumns() {
        return !columns.isEmpty();
    }

    EnvelopeElement open() {
        return open;
    }

    @Override
    public void countNames(boolean counting) {
        countsNamesInDocuments = counting;
        reader.countNames(counting);
    }

    @Override
    boolean nextRoot() {
        // No schema bounds the names of the envelope.
        reader.countNames(true);
        for (int event = reader.nextTag(); event != END_OF_INPUT; event = reader.nextTag()) {
            if (event == END) {
                open = requireNonNull(open.parent);
            } else if (repeatsLastRoot() || enter()) {
                reader.countNames(countsNamesInDocuments);
                return true;
            }
        }
        if (!matched && !seenPaths.isEmpty()) {
            throw noMatch();
        }
        return false;
    }

    /** Returns whether a start tag is a sibling just like the last root, for which all has been worked out. */
    private boolean repeatsLastRoot() {
        EnvelopeElement last = lastRoot;
        boolean same = last != null
                && open.equals(last.parent)
                && columns.isEmpty()
                && reader.declarationCount() == lastRootDeclares.size()
                && reader.localName().equals(last.name.getLocalPart())
                && reader.namespace().equals(last.name.getNamespaceURI());
        for (int i = 0; same && i < reader.declarationCount(); i++) {
            same = reader.declaredNamespace(i).equals(lastRootDeclares.get(reader.declaredPrefix(i)));
        }
        return same;
    }

    /** Takes a start tag outside all documents, and returns whether it starts one. */
    boolean enter() {
        QName name = new QName(reader.namespace(), reader.localName(), reader.prefix());
        EnvelopeElement element =
                new EnvelopeElement(open, name, paths.child(open.state, name, reader), namespacesAtTag());
        if (element.state.isDocument) {
            matched = true;
            if (isWanted(name)) {
                startDocument(element);
                return true;
            }
        } else if (!matched) {
            remember(element);
        }
        if (element.state.isDocument
                || (element.state.leadsNowhere && (matched || element.lineage().size() >= LISTED_DEPTH))) {
            reader.skipElement();
        } else if (!takeValues(element)) {
            open = element;
        }
        return false;
    }

    private Map<String, String> namespacesAtTag() {
        Map<String, String> namespaces =
                reader.declarationCount() == 0 ? open.namespaces : new LinkedHashMap<>(open.namespaces);
        for (int i = 0; i < reader.declarationCount(); i++) {
            namespaces.put(reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
        return namespaces;
    }

    private boolean isWanted(QName root) {
        String namespace = framing.aliases().getOrDefault(root.getNamespaceURI(), root.getNamespaceURI());
        return framing.onlyRoot()
                .map(new QName(namespace, root.getLocalPart())::equals)
                .orElse(true);
    }

    private void startDocument(EnvelopeElement root) {
        declarations = new ArrayList<>(root.namespaces.entrySet());
        lastRoot = root;
        lastRootDeclares.clear();
        for (int i = 0; i < reader.declarationCount(); i++) {
            lastRootDeclares.put(reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
        values.clear();
        for (EnvelopeColumn column : columns) {
            String value = column.valueFor(root);
            if (value != null) {
                values.add(Map.entry(column.name, value));
            }
        }
    }

    /** Gives the columns what they want of an element, and returns whether that has been read to its end. */
    private boolean takeValues(EnvelopeElement element) {
        List<EnvelopeColumn> wantText = new ArrayList<>(0);
        for (int column = 0; column < columns.size(); column++) {
            PathMatcher matcher = element.state.ofColumn(column);
            for (int i = 0; i < reader.attributeCount(); i++) {
                QName attribute = new QName(reader.attributeNamespace(i), reader.attributeLocalName(i));
                if (matcher.matchesAttribute(attribute, PathMatcher.UNDECLARED)) {
                    columns.get(column).take(reader.attributeValue(i).toString(), element, location());
                }
            }
            if (matcher.matchesElement() || matcher.matchesText()) {
                wantText.add(columns.get(column));
            }
        }
        if (!wantText.isEmpty()) {
            Location where = location();
            String text = readText(wantText.get(0));
            wantText.forEach(column -> column.take(text, element, where));
        }
        return !wantText.isEmpty();
    }

    private String readText(EnvelopeColumn column) {
        StringBuilder text = new StringBuilder();
        for (int event = reader.next(); event != END; event = reader.next()) {
            if (event == START) {
                throw new DataException(
                        location(),
                        "The envelope column " + column.name
                                + " leads to an element with children. End its path at one that holds a value, or at an attribute.");
            }
            if (text.append(reader.text()).length() > limits.maxValueSize()) {
                throw Limit.VALUE_SIZE.passed(limits, location());
            }
        }
        return text.toString();
    }

    private void remember(EnvelopeElement element) {
        seenPrefixes.addAll(element.namespaces.keySet());
        if (seenPaths.size() < LISTED_PATHS) {
            seenPaths.add(element.lineage().stream()
                    .map(step -> "/" + step.name.getLocalPart())
                    .collect(Collectors.joining()));
        }
    }

    private DataException noMatch() {
        String undeclared = paths.prefixes().stream()
                .filter(prefix -> !seenPrefixes.contains(prefix))
                .map(prefix -> " The file does not declare the prefix " + prefix
                        + "; a name without one matches in any namespace.")
                .findFirst()
                .orElse("");
        return new DataException(
                Location.of(location().source()),
                "There is no document at " + framing.documentPath().orElse("") + ". The file starts with "
                        + Messages.list(seenPaths) + "." + undeclared + " Correct the path"
                        + Setting.DOCUMENTS_AT.hint() + ".");
    }

    /** What stands before the envelope is not the document's, but its version still applies. */
    @Override
    public DocumentHead head() {
        DocumentHead head = reader.head();
        String version = head.version();
        return open.parent == null
                ? head
                : version == null ? DocumentHead.NONE : DocumentHead.NONE.withVersion(version);
    }

    @Override
    public int declarationCount() {
        return isAtRoot() ? declarations.size() : reader.declarationCount();
    }

    @Override
    public String declaredPrefix(int index) {
        return isAtRoot() ? declarations.get(index).getKey() : reader.declaredPrefix(index);
    }

    @Override
    public String declaredNamespace(int index) {
        return isAtRoot() ? declarations.get(index).getValue() : reader.declaredNamespace(index);
    }

    @Override
    public int attributeCount() {
        return reader.attributeCount() + (isAtRoot() ? values.size() : 0);
    }

    private boolean isColumn(int index) {
        return index >= reader.attributeCount();
    }

    @Override
    public String attributeLocalName(int index) {
        return isColumn(index)
                ? values.get(index - reader.attributeCount()).getKey()
                : reader.attributeLocalName(index);
    }

    @Override
    public String attributeNamespace(int index) {
        return isColumn(index) ? Framing.ENVELOPE_NAMESPACE : reader.attributeNamespace(index);
    }

    @Override
    public String attributePrefix(int index) {
        return isColumn(index) ? "envelope" : reader.attributePrefix(index);
    }

    @Override
    public Chars attributeValue(int index) {
        return isColumn(index)
                ? lent.set(values.get(index - reader.attributeCount()).getValue())
                : reader.attributeValue(index);
    }
}
