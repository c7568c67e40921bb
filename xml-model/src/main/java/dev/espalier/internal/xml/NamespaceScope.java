package dev.espalier.internal.xml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/**
 * The namespace declarations of the open elements, where the empty prefix is the default namespace. Flattening and
 * building both follow a document with one, so they agree on the prefix that a name is expected to have.
 */
public final class NamespaceScope {
    /** A declaration, with the latest earlier ones of its prefix and of its namespace. */
    private record Declared(
            int depth,
            String prefix,
            String uri,
            @Nullable Declared hidden,
            @Nullable Declared synonym) {}

    private final Map<String, Declared> byPrefix = new HashMap<>();
    private final Map<String, Declared> byUri = new HashMap<>();
    private final List<Declared> open = new ArrayList<>();
    private int deepest = -1;
    private int synonyms;

    /** The first few namespaces that were asked for since the last change, each with its prefix after it. */
    private final @Nullable String[] known = new String[8];

    private int knownEnd;

    public NamespaceScope() {
        bind(-1, XMLConstants.XML_NS_PREFIX, XMLConstants.XML_NS_URI);
        bind(-1, "", "");
    }

    /** Returns a scope that starts as this one stands, and in which no element that is open now ends. */
    public NamespaceScope copy() {
        NamespaceScope copy = new NamespaceScope();
        open.subList(2, open.size()).forEach(declared -> copy.bind(-1, declared.prefix, declared.uri));
        return copy;
    }

    /** Returns whether both have had the same declarations in the same order. */
    public boolean isLike(NamespaceScope other) {
        boolean same = open.size() == other.open.size();
        for (int i = 0; same && i < open.size(); i++) {
            same = open.get(i).prefix.equals(other.open.get(i).prefix)
                    && open.get(i).uri.equals(other.open.get(i).uri);
        }
        return same;
    }

    /** Declares a prefix for the element at a depth, and makes it the one that is expected for its namespace. */
    public void bind(int depth, String prefix, String uri) {
        Declared declared = new Declared(depth, prefix, uri, byPrefix.get(prefix), byUri.get(uri));
        byPrefix.put(prefix, declared);
        byUri.put(uri, declared);
        open.add(declared);
        synonyms += declared.synonym == null ? 0 : 1;
        deepest = depth;
        knownEnd = 0;
    }

    /** Forgets the declarations of the elements at a depth and below. */
    public void leave(int depth) {
        while (deepest >= depth) {
            Declared declared = open.remove(open.size() - 1);
            byPrefix.compute(declared.prefix, (prefix, ended) -> declared.hidden);
            byUri.compute(declared.uri, (uri, ended) -> declared.synonym);
            synonyms -= declared.synonym == null ? 0 : 1;
            deepest = open.get(open.size() - 1).depth;
            knownEnd = 0;
        }
    }

    /** Returns the depth of the innermost element that declares something. */
    public int deepest() {
        return deepest;
    }

    /** Returns whether a namespace may have more than one prefix. */
    public boolean hasSynonyms() {
        return synonyms > 0;
    }

    public boolean binds(String prefix, String uri) {
        Declared declared = byPrefix.get(prefix);
        return declared != null && declared.uri.equals(uri);
    }

    public @Nullable String namespaceOf(String prefix) {
        Declared declared = byPrefix.get(prefix);
        return declared == null ? null : declared.uri;
    }

    public boolean isDeclared(String prefix) {
        return byPrefix.containsKey(prefix);
    }

    /** Returns the latest prefix that stands for a namespace, or null. */
    @SuppressWarnings("ReferenceEquality") // Only a short cut, for interned strings.
    public @Nullable String prefixOf(String uri) {
        // Most documents have one namespace, and setting up the loop would cost more than this test.
        return knownEnd > 0 && known[0] == uri ? known[1] : prefixOfOther(uri);
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    private @Nullable String prefixOfOther(String uri) {
        for (int i = 2; i < knownEnd; i += 2) {
            if (known[i] == uri) {
                return known[i + 1];
            }
        }
        String prefix = find(uri, true);
        knownEnd = Math.min(knownEnd, known.length - 2);
        known[knownEnd++] = uri;
        known[knownEnd++] = prefix;
        return prefix;
    }

    /** Does the same for an attribute, to which the default namespace does not apply. */
    public @Nullable String attributePrefixOf(String uri) {
        return find(uri, false);
    }

    private @Nullable String find(String uri, boolean mayBeEmpty) {
        Declared declared = byUri.get(uri);
        while (declared != null && !(binds(declared.prefix, uri) && (mayBeEmpty || !declared.prefix.isEmpty()))) {
            declared = declared.synonym;
        }
        return declared == null ? null : declared.prefix;
    }

    /** Returns the namespace of each prefix. */
    public Map<String, String> bindings() {
        Map<String, String> all = new HashMap<>();
        open.forEach(declared -> all.put(declared.prefix, declared.uri));
        return all;
    }
}
