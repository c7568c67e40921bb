package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.text.Messages;
import java.util.Map;
import java.util.function.Function;
import javax.xml.namespace.QName;

/** What differs between the kinds of source once a schema is made. */
final class Origins {
    private Origins() {}

    static SourceKind kindOf(Origin origin) {
        if (origin instanceof GrammarOrigin grammar) {
            return grammar.bundle().kind() == Bundle.Kind.XSD ? SourceKind.XSD : SourceKind.DTD;
        }
        if (origin instanceof SampleOrigin) {
            return origin.graph().json() ? SourceKind.JSON_SAMPLES : SourceKind.XML_SAMPLES;
        }
        return SourceKind.CODE;
    }

    /** Returns the original bytes, never to be changed, by relative name. */
    static Map<String, byte[]> filesOf(Origin origin) {
        if (origin instanceof GrammarOrigin grammar) {
            return grammar.bundle().files();
        }
        return origin instanceof SampleOrigin samples ? samples.files() : Map.of();
    }

    /** Returns a declared origin with more in its graph than its own source has. */
    static Origin withGraph(Origin origin, ElementGraph graph) {
        return origin instanceof GrammarOrigin grammar ? grammar.withGraph(graph) : new CodeOrigin(graph);
    }

    /** Returns the origin with the root that a request names, if it names one. */
    static Origin withRoot(Origin origin, Importer.Request request) {
        String wanted = request.root();
        QName root = origin.graph().root().name();
        String prefix = origin.graph().prefixes().get(root.getNamespaceURI());
        if (wanted == null
                || wanted.equals(root.getLocalPart())
                || wanted.equals("{" + root.getNamespaceURI() + "}" + root.getLocalPart())
                || wanted.equals(prefix + ":" + root.getLocalPart())) {
            return origin;
        }
        if (origin instanceof GrammarOrigin grammar) {
            Function<ReadLimits, Finder> files = limits -> Finder.of(grammar.bundle(), limits);
            return (kindOf(origin) == SourceKind.XSD ? GrammarOrigin.xsd(files) : GrammarOrigin.dtd(files))
                    .read(request);
        }
        throw new SchemaException("The root is " + root + ", not " + Messages.quote(wanted)
                + ". Only an XSD or a DTD offers a choice of roots.");
    }
}
