package dev.espalier.build.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DocumentHead;
import dev.espalier.OutputOptions;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Spells the parts of a {@link DocumentHead} that a {@link DocumentWriter} adds before the root and to it. */
final class HeadMarkup {
    private static final XmlName LOCATIONS = XmlName.of(Xsi.NAMESPACE, "xsi", "schemaLocation");
    private static final XmlName LOCATION = XmlName.of(Xsi.NAMESPACE, "xsi", "noNamespaceSchemaLocation");
    private static final Aside USUAL_DECLARATION = spellDeclaration(OutputOptions.DEFAULT);

    private HeadMarkup() {}

    static boolean isXml11(OutputOptions options) {
        return "1.1".equals(options.head().version());
    }

    static Aside declaration(OutputOptions options) {
        boolean isUsual = options.head().version() == null
                && options.head().standalone() == null
                && options.encoding().equals(UTF_8);
        return isUsual ? USUAL_DECLARATION : spellDeclaration(options);
    }

    private static Aside spellDeclaration(OutputOptions options) {
        Boolean standalone = options.head().standalone();
        return new Aside(
                Aside.Kind.INSTRUCTION,
                "xml",
                "version=\"" + Objects.requireNonNullElse(options.head().version(), "1.0") + "\" encoding=\""
                        + options.encoding().name() + "\""
                        + (standalone == null ? "" : standalone ? " standalone=\"yes\"" : " standalone=\"no\""));
    }

    static List<Aside> prolog(DocumentHead head, XmlName root) {
        List<Aside> parts = new ArrayList<>();
        head.prolog().forEach(part -> parts.add(Aside.of(part, root.toString(), "")));
        return parts;
    }

    /** Returns whether a head has a DOCTYPE or an instruction in place of one that the document had. */
    static boolean replaces(DocumentHead head, Aside aside) {
        for (DocumentHead.Part part : head.prolog()) {
            Aside own = Aside.of(part, "", "");
            if (own.kind() == aside.kind() && own.target().equals(aside.target())) {
                return true;
            }
        }
        return false;
    }

    static Map<XmlName, String> rootAttributes(DocumentHead head, XmlName root) {
        Map<XmlName, String> attributes = new LinkedHashMap<>();
        head.schemaLocations().forEach((given, location) -> {
            String namespace = given.isEmpty() ? root.namespace() : given;
            if (namespace.isEmpty()) {
                attributes.put(LOCATION, location);
            } else {
                attributes.merge(LOCATIONS, namespace + " " + location, (pairs, pair) -> pairs + " " + pair);
            }
        });
        return attributes;
    }
}
