package dev.espalier.internal.tokenizer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamReader;

/** The namespace declarations of the open elements, which tokenizers can look up but not list. */
final class Scopes {
    private record Declaration(String prefix, String namespace, int depth) {}

    private final List<Declaration> declarations = new ArrayList<>(0);

    void enter(XMLStreamReader tag, int depth) {
        for (int i = 0; i < tag.getNamespaceCount(); i++) {
            declarations.add(new Declaration(
                    Objects.requireNonNullElse(tag.getNamespacePrefix(i), ""),
                    Objects.requireNonNullElse(tag.getNamespaceURI(i), ""),
                    depth));
        }
    }

    /** Removes the declarations of an element, and returns the depth of the next one above that has any, or 0. */
    int leave(int depth) {
        while (innermostDepth() == depth) {
            declarations.remove(declarations.size() - 1);
        }
        return innermostDepth();
    }

    private int innermostDepth() {
        return declarations.isEmpty()
                ? 0
                : declarations.get(declarations.size() - 1).depth();
    }

    Map<String, String> bindings() {
        Map<String, String> bindings = new HashMap<>();
        declarations.forEach(declaration -> bindings.put(declaration.prefix(), declaration.namespace()));
        return bindings;
    }
}
