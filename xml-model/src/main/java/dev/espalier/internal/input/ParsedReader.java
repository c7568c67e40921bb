package dev.espalier.internal.input;

import static java.util.Objects.requireNonNullElse;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.NameCounter;
import dev.espalier.internal.xml.NamespaceScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * One element that another parser has read, as a document. Subclasses tell it what they find, and it keeps the promises
 * of a {@link DocumentReader}: limits, interned names, and a declaration for each prefix that is used.
 */
abstract class ParsedReader implements DocumentReader {
    private record Attribute(QName name, String value) {}

    private final ReadLimits limits;
    private final NameCounter counter;
    private final Map<String, String> interned = new HashMap<>();
    private final NamespaceScope scope = new NamespaceScope();
    private final List<QName> open = new ArrayList<>();
    private final List<Attribute> attributes = new ArrayList<>();
    private final List<Map.Entry<String, String>> declarations = new ArrayList<>();
    private final Chars lent = new Chars();
    private QName name = new QName("");
    private String text = "";
    private boolean started;

    final String sourceName;

    ParsedReader(String sourceName, ReadLimits limits) {
        this.sourceName = sourceName;
        this.limits = limits;
        this.counter = new NameCounter(limits.maxNames());
    }

    /** Moves to the next tag or text, and returns what {@link #start}, {@link #end} or {@link #text(String)} does. */
    abstract int advance();

    /** Returns what a prefix stands for around the element that is read, or null. */
    abstract @Nullable String resolveOutside(String prefix);

    @Override
    public final int next() {
        if (started && open.isEmpty()) {
            return END_OF_INPUT;
        }
        started = true;
        scope.leave(open.size() + 1);
        declarations.clear();
        attributes.clear();
        return advance();
    }

    /** Adds a declaration to the next start tag. */
    final void declare(@Nullable String prefix, @Nullable String namespace) {
        declarations.add(Map.entry(intern(prefix), intern(namespace)));
        scope.bind(open.size() + 1, intern(prefix), intern(namespace));
    }

    /** Adds an attribute to the next start tag. */
    final void attribute(@Nullable String namespace, @Nullable String prefix, String localName, String value) {
        String uri = intern(namespace);
        String written = uri.isEmpty() ? "" : intern(prefix);
        // In a DOM an attribute can have a namespace and no prefix.
        for (int n = 1; !uri.isEmpty() && (written.isEmpty() || isTakenByAnother(written, uri)); n++) {
            written = "ns" + n;
        }
        if (!uri.isEmpty() && !scope.binds(written, uri)) {
            declare(written, uri);
        }
        attributes.add(new Attribute(new QName(uri, intern(localName), written), checked(value)));
        declarePrefixOf(value);
    }

    private boolean isTakenByAnother(String prefix, String namespace) {
        return scope.isDeclared(prefix) && !scope.binds(prefix, namespace);
    }

    /** Declares in the next start tag the prefix of a value that may be a qualified name, if only the outside has it. */
    final void declarePrefixOf(String value) {
        int colon = value.indexOf(':');
        String prefix = colon < 0 ? "" : value.substring(0, colon).strip();
        String outside = scope.isDeclared(prefix) ? null : resolveOutside(prefix);
        if (outside != null && !outside.isEmpty()) {
            declare(prefix, outside);
        }
    }

    final int start(@Nullable String namespace, @Nullable String prefix, String localName) {
        name = new QName(intern(namespace), intern(localName), intern(prefix));
        if (!scope.binds(prefix(), namespace())) {
            declare(prefix(), namespace());
        }
        open.add(name);
        if (open.size() > limits.maxNesting()) {
            throw Limit.NESTING.passed(limits, location());
        } else if (attributes.size() + declarations.size() > limits.maxAttributes()) {
            throw Limit.ATTRIBUTES.passed(limits, location());
        }
        return START;
    }

    final int end() {
        name = open.remove(open.size() - 1);
        return END;
    }

    final int text(String piece) {
        text = checked(piece);
        return TEXT;
    }

    final boolean isInsideRoot() {
        return !open.isEmpty();
    }

    private String checked(String value) {
        if (value.length() > limits.maxValueSize()) {
            throw Limit.VALUE_SIZE.passed(limits, location());
        }
        return value;
    }

    private String intern(@Nullable String word) {
        String unique = interned.computeIfAbsent(requireNonNullElse(word, ""), String::intern);
        if (!counter.admits(unique)) {
            throw Limit.NAMES.passed(limits, location());
        }
        return unique;
    }

    @Override
    public String localName() {
        return name.getLocalPart();
    }

    @Override
    public String namespace() {
        return name.getNamespaceURI();
    }

    @Override
    public String prefix() {
        return name.getPrefix();
    }

    @Override
    public int attributeCount() {
        return attributes.size();
    }

    @Override
    public String attributeLocalName(int index) {
        return attributes.get(index).name.getLocalPart();
    }

    @Override
    public String attributeNamespace(int index) {
        return attributes.get(index).name.getNamespaceURI();
    }

    @Override
    public String attributePrefix(int index) {
        return attributes.get(index).name.getPrefix();
    }

    @Override
    public Chars attributeValue(int index) {
        return lent.set(attributes.get(index).value);
    }

    @Override
    public int declarationCount() {
        return declarations.size();
    }

    @Override
    public String declaredPrefix(int index) {
        return declarations.get(index).getKey();
    }

    @Override
    public String declaredNamespace(int index) {
        return declarations.get(index).getValue();
    }

    @Override
    public @Nullable String resolve(String prefix) {
        return scope.namespaceOf(prefix);
    }

    @Override
    public Map<String, String> namespacesInScope() {
        return scope.bindings();
    }

    @Override
    public Chars text() {
        return lent.set(text);
    }

    @Override
    public boolean isBlank() {
        return text().isBlank();
    }

    @Override
    public Location location() {
        return Location.of(sourceName);
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    public void close() {
        // What is read belongs to the caller.
    }
}
