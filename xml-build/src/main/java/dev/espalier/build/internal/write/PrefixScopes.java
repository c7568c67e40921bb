package dev.espalier.build.internal.write;

import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** The namespace declarations in scope while a document is written. */
final class PrefixScopes {
    private record Shadowed(
            int depth, String prefix, @Nullable String uri) {}

    private final Map<String, String> uris = new HashMap<>();
    private final Deque<Shadowed> shadowed = new ArrayDeque<>();
    private String defaultUri = "";
    private int deepest = -1;

    PrefixScopes() {
        uris.put("xml", XMLConstants.XML_NS_URI);
    }

    /** Returns those of a writer that starts where this one stands, and ends no element that is open now. */
    PrefixScopes copy() {
        PrefixScopes copy = new PrefixScopes();
        copy.uris.putAll(uris);
        copy.defaultUri = defaultUri;
        return copy;
    }

    /** Returns whether a name can be written as it is. Its strings are interned, which mostly saves looking into them. */
    @SuppressWarnings("ReferenceEquality")
    boolean binds(XmlName name) {
        return (name.prefix() == "" && name.namespace() == defaultUri) || binds(name.prefix(), name.namespace());
    }

    boolean binds(String prefix, String uri) {
        return uri.equals(prefix.isEmpty() ? defaultUri : uris.get(prefix));
    }

    /** Returns the namespace of each prefix, the default one included. */
    Map<String, String> inScope() {
        Map<String, String> all = new HashMap<>(uris);
        all.put("", defaultUri);
        return all;
    }

    void bind(int depth, String prefix, String uri) {
        shadowed.push(new Shadowed(depth, prefix, prefix.isEmpty() ? defaultUri : uris.get(prefix)));
        deepest = depth;
        set(prefix, uri);
    }

    /** Forgets the declarations of the element that ends at a depth. */
    void leave(int depth) {
        while (deepest == depth) {
            Shadowed outer = shadowed.pop();
            set(outer.prefix(), outer.uri());
            deepest = shadowed.isEmpty() ? -1 : shadowed.element().depth();
        }
    }

    private void set(String prefix, @Nullable String uri) {
        if (uri == null) {
            uris.remove(prefix);
        } else if (prefix.isEmpty()) {
            defaultUri = uri;
        } else {
            uris.put(prefix, uri);
        }
    }

    /** Returns a prefix that stands for a namespace already or is free to: never one that would hide another. */
    String choose(String uri, String preferred) {
        if (!preferred.isEmpty() && binds(preferred, uri)) {
            return preferred;
        }
        // The first by name, so that every copy chooses alike.
        String bound = null;
        for (Map.Entry<String, String> binding : uris.entrySet()) {
            if (binding.getValue().equals(uri)
                    && (bound == null || binding.getKey().compareTo(bound) < 0)) {
                bound = binding.getKey();
            }
        }
        if (bound != null) {
            return bound;
        }
        String prefix = preferred;
        for (int n = 1; prefix.isEmpty() || uris.containsKey(prefix); n++) {
            prefix = "ns" + n;
        }
        return prefix;
    }
}
