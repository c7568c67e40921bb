package dev.espalier.build.internal.write;

import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.NamespaceScope;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Chooses the prefixes of a {@link DocumentWriter}, and declares them in its open start tag. Not thread-safe. */
public final class Prefixes {
    /** What holds at some place in a document. A writer that starts there goes on to change it. */
    record Snapshot(NamespaceScope scope, @Nullable DemandedPrefixes demanded) {
        static Snapshot atStart(Map<String, String> demanded, String defaultNamespace) {
            NamespaceScope scope = new NamespaceScope();
            if (!defaultNamespace.isEmpty()) {
                scope.bind(0, "", defaultNamespace);
            }
            return new Snapshot(scope, DemandedPrefixes.of(demanded));
        }

        Snapshot copy() {
            return new Snapshot(scope.copy(), demanded == null ? null : demanded.copy());
        }
    }

    private final NamespaceScope scope;
    private final @Nullable DemandedPrefixes demanded;
    private final TagLayout elements;
    private final BiConsumer<String, String> declarations;

    Prefixes(Snapshot own, TagLayout elements, BiConsumer<String, String> declarations) {
        this.scope = own.scope;
        this.demanded = own.demanded;
        this.elements = elements;
        this.declarations = declarations;
    }

    Snapshot snapshot() {
        return new Snapshot(scope, demanded).copy();
    }

    Map<String, String> bindings() {
        return scope.bindings();
    }

    /** Returns whether an element can have a name as it is, whatever its text, without any declaration. */
    boolean isReady(XmlName name) {
        return demanded == null && binds(name);
    }

    /** Returns a name with the prefix that the head demands, if it demands one. */
    XmlName renamed(XmlName name) {
        return demanded == null ? name : demanded.rename(name);
    }

    private boolean binds(XmlName name) {
        return name.prefix().equals(scope.prefixOf(name.namespace())) || scope.binds(name.prefix(), name.namespace());
    }

    boolean lacksDefault() {
        return scope.binds("", "");
    }

    /** Returns the prefix that was last declared or used for a namespace, or null if it has none here. */
    public @Nullable String of(String namespace) {
        return scope.prefixOf(namespace);
    }

    /** Does the same for the next element, if that makes some declarations. */
    public @Nullable String of(String namespace, Map<String, String> declared) {
        declared.forEach((prefix, uri) -> {
            if (!scope.binds(prefix, uri)) {
                scope.bind(elements.depth() + 1, prefix, uri);
            }
        });
        String prefix = scope.prefixOf(namespace);
        scope.leave(elements.depth() + 1);
        return prefix;
    }

    /** Declares the prefix of the element that has just started, if need be. */
    void enter(XmlName element) {
        if (!binds(element)) {
            bind(element.prefix(), element.namespace());
        }
    }

    /** Does so after some other declarations, and makes that prefix the one for its namespace. */
    void enter(XmlName element, Map<String, String> declared) {
        declared.forEach(this::declare);
        bind(element.prefix(), element.namespace());
        if (!element.prefix().equals(of(element.namespace()))) {
            scope.bind(elements.depth(), element.prefix(), element.namespace());
        }
    }

    void leave() {
        scope.leave(elements.depth());
    }

    /** Declares a prefix, unless it is in scope. Call it before any attribute, and never against the element's name. */
    public void declare(String prefix, String uri) {
        if (demanded == null || !demanded.displaces(prefix, uri)) {
            bind(prefix, uri);
        }
    }

    /** Declares a prefix that names further in will have, unless it stands for something already. */
    public void offer(String prefix, String uri) {
        if (!scope.isDeclared(prefix)) {
            declare(prefix, uri);
        }
    }

    /** Gives a value the declarations that the head has displaced, as its prefixes are data. */
    void declareFor(CharSequence value) {
        if (demanded != null) {
            demanded.forEachUsedBy(value, (prefix, uri) -> {
                if (!scope.isDeclared(prefix)) {
                    bind(prefix, uri);
                }
            });
        }
    }

    void bind(String prefix, String uri) {
        if (!scope.binds(prefix, uri)) {
            scope.bind(elements.depth(), prefix, uri);
            declarations.accept(prefix, uri);
        }
    }

    /** Spells a name for a value such as {@code xsi:type}'s, declaring its namespace if need be. */
    public String qualify(XmlName name) {
        String prefix = of(name.namespace());
        return prefix != null
                ? XmlName.qualified(prefix, name.localName())
                : ofAttribute(name).toString();
    }

    /** Returns a value that is a qualified name, so that it means the same under the prefixes that the head demands. */
    public Chars requalify(Chars value) {
        return demanded == null ? value : new Chars().set(demanded.requalify(value.toString()));
    }

    /** Returns the prefix for an element. A new one hides none that values may use, unless the head has a say in them. */
    public String forElement(String namespace, String preferred) {
        String prefix = of(namespace);
        return prefix != null ? prefix : preferred.isEmpty() || demanded != null ? preferred : unused(preferred);
    }

    private String unused(String preferred) {
        String prefix = preferred;
        for (int n = 1; prefix.isEmpty() || scope.isDeclared(prefix); n++) {
            prefix = "ns" + n;
        }
        return prefix;
    }

    /** Returns a name with a prefix that stands for its namespace already or is free to: never one that would hide another. */
    XmlName ofAttribute(XmlName given) {
        XmlName name = renamed(given);
        if (name.namespace().isEmpty() || (!name.prefix().isEmpty() && binds(name))) {
            return name;
        }
        String prefix = scope.attributePrefixOf(name.namespace());
        if (prefix == null) {
            prefix = unused(name.prefix());
            bind(prefix, name.namespace());
        }
        return prefix.equals(name.prefix()) ? name : XmlName.of(name.namespace(), prefix, name.localName());
    }
}
