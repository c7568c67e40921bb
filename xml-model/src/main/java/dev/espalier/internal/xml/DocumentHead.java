package dev.espalier.internal.xml;

import java.util.List;

/**
 * What stands before the root element of a document, apart from comments and the declarations in a DOCTYPE.
 *
 * @param version the declared XML version, or empty
 * @param standalone {@code yes}, {@code no}, or empty
 * @param asides the processing instructions and the DOCTYPE, in order
 */
public record DocumentHead(String version, String standalone, List<Aside> asides) {
    public static final DocumentHead NONE = new DocumentHead("", "", List.of());
}
