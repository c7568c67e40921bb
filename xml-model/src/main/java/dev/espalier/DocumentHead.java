package dev.espalier;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/**
 * What a receiver may demand of a document besides its data: the declaration, what stands before the root, and the
 * root's prefixes and schema locations. A part that is not set stays as the flattened or edited document had it.
 *
 * <pre>{@code
 * OutputOptions.DEFAULT.withHead(DocumentHead.NONE
 *         .withPrefix("pay", "urn:example:pay")
 *         .withSchemaLocation("urn:example:pay", "pay.xsd")
 *         .withStandalone(true));
 * }</pre>
 *
 * @param version {@code 1.0}, or {@code 1.1}, in which values can hold control characters
 * @param standalone what the declaration says about it
 * @param lineEnd how lines end, also within text, which a parser reads the same either way
 * @param prolog the DOCTYPE and the processing instructions before the root, in order
 * @param prefixes the namespace of each prefix that names must have; the empty prefix is the default namespace
 * @param schemaLocations where the XSD of each namespace is; the empty namespace stands for the root's
 */
public record DocumentHead(
        @Nullable String version,
        @Nullable Boolean standalone,
        @Nullable LineEnd lineEnd,
        List<Part> prolog,
        Map<String, String> prefixes,
        Map<String, String> schemaLocations) {
    /** The head in which nothing is set. */
    public static final DocumentHead NONE = new DocumentHead(null, null, null, List.of(), Map.of(), Map.of());

    private static final Pattern PREFIX = Pattern.compile("([\\p{L}_][-.\\p{L}\\p{M}\\d_]*)?");
    private static final Pattern NAME = Pattern.compile("[^\\s\\p{Cntrl}<>\\[\\]&%\"']*");
    private static final Pattern PUBLIC_ID = Pattern.compile("[-a-zA-Z0-9 \r\n'()+,./:=?;!*#@$_%]*");

    /** The characters at the end of a line. */
    public enum LineEnd {
        /** A line feed, as on Unix. */
        LF,
        /** A carriage return and a line feed, as on Windows. */
        CRLF
    }

    /** A DOCTYPE or a processing instruction. */
    public sealed interface Part permits Doctype, Instruction {}

    /**
     * A DOCTYPE.
     *
     * @param name the name after the keyword, or empty for the root element's
     * @param publicId the DTD's public identifier, or empty
     * @param systemId where the DTD is, or empty if there is no public identifier either
     * @param unparsed what it declares for attributes to refer to
     */
    public record Doctype(String name, String publicId, String systemId, List<Unparsed> unparsed) implements Part {
        /** Checks that XML can spell it. */
        public Doctype {
            requireSpellable(name, publicId, systemId);
            unparsed = List.copyOf(unparsed);
        }
    }

    /**
     * The declaration of a notation or of an unparsed entity. No parser expands these, so attributes go on naming them.
     *
     * @param publicId its public identifier, or empty
     * @param systemId its system identifier, or empty
     * @param notation the entity's {@code NDATA}, or empty if this is itself a notation
     */
    public record Unparsed(String name, String publicId, String systemId, String notation) {
        /** Checks that XML can spell it. */
        public Unparsed {
            requireSpellable(name, publicId, systemId);
            require(!name.isEmpty() && NAME.matcher(notation).matches(), notation, "cannot be declared in a DOCTYPE");
        }
    }

    private static void requireSpellable(String name, String publicId, String systemId) {
        require(NAME.matcher(name).matches(), name, "cannot be a name in a DOCTYPE");
        require(PUBLIC_ID.matcher(publicId).matches(), publicId, "has a character that a public identifier cannot");
        require(!(systemId.contains("'") && systemId.contains("\"")), systemId, "has both kinds of quotation mark");
    }

    /**
     * A processing instruction, such as {@code <?xml-stylesheet href="a.xsl"?>}.
     *
     * @param target the name that it starts with
     * @param data the rest, which may be empty
     */
    public record Instruction(String target, String data) implements Part {
        private static final Pattern TARGET = Pattern.compile("(?![Xx][Mm][Ll]$|[-.\\d])[-.:\\w\\P{ASCII}]+");

        /** Checks that XML can spell it. */
        public Instruction {
            require(TARGET.matcher(target).matches(), target, "cannot be the name of a processing instruction");
            require(!data.contains("?>"), data, "would end a processing instruction early");
        }
    }

    /** Checks that XML allows each part. */
    public DocumentHead {
        if (version != null) {
            require(version.equals("1.0") || version.equals("1.1"), version, "is no version of XML. Use 1.0 or 1.1");
        }
        prolog = List.copyOf(prolog);
        if (prolog.stream().filter(Doctype.class::isInstance).count() > 1) {
            throw new IllegalArgumentException("A document has at most one DOCTYPE");
        }
        prefixes = Collections.unmodifiableMap(new LinkedHashMap<>(prefixes));
        prefixes.forEach(DocumentHead::requireDeclarable);
        schemaLocations = Collections.unmodifiableMap(new LinkedHashMap<>(schemaLocations));
    }

    private static void requireDeclarable(String prefix, String namespace) {
        boolean reserved = prefix.toLowerCase(Locale.ROOT).matches("xml(ns)?")
                || List.of("", XMLConstants.XML_NS_URI, XMLConstants.XMLNS_ATTRIBUTE_NS_URI)
                        .contains(namespace);
        require(!reserved, prefix, "cannot be a prefix for the namespace " + Messages.quote(namespace));
        require(PREFIX.matcher(prefix).matches(), prefix, "is not a legal prefix");
    }

    private static void require(boolean holds, String text, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(Messages.quote(text) + " " + otherwise);
        }
    }

    /** Returns this head with another {@link #version()}. */
    public DocumentHead withVersion(String xmlVersion) {
        return new DocumentHead(requireNonNull(xmlVersion), standalone, lineEnd, prolog, prefixes, schemaLocations);
    }

    /** Returns this head with {@code standalone="yes"} or {@code "no"} in its declaration. */
    public DocumentHead withStandalone(boolean yes) {
        return new DocumentHead(version, yes, lineEnd, prolog, prefixes, schemaLocations);
    }

    /** Returns this head with another {@link #lineEnd()}. */
    public DocumentHead withLineEnd(LineEnd end) {
        return new DocumentHead(version, standalone, requireNonNull(end), prolog, prefixes, schemaLocations);
    }

    /** Returns this head with a DOCTYPE that is named after the root. The public identifier may be empty. */
    public DocumentHead withDoctype(String publicId, String systemId) {
        return with(new Doctype("", publicId, systemId, List.of()));
    }

    /** Returns this head with one more processing instruction. */
    public DocumentHead withInstruction(String target, String data) {
        return with(new Instruction(target, data));
    }

    /** Returns this head with one more part in its {@link #prolog()}. A DOCTYPE replaces the one before. */
    public DocumentHead with(Part part) {
        List<Part> parts = new ArrayList<>(prolog);
        parts.removeIf(earlier -> earlier instanceof Doctype && part instanceof Doctype);
        parts.add(part);
        return new DocumentHead(version, standalone, lineEnd, parts, prefixes, schemaLocations);
    }

    /** Returns this head with the prefix that all names in a namespace get. The empty one makes it the default. */
    public DocumentHead withPrefix(String prefix, String namespace) {
        Map<String, String> all = new LinkedHashMap<>(prefixes);
        all.values().remove(namespace);
        all.put(prefix, namespace);
        return new DocumentHead(version, standalone, lineEnd, prolog, all, schemaLocations);
    }

    /**
     * Returns this head with a pair in {@code xsi:schemaLocation}. The empty namespace stands for the root's, and a root
     * that has none gets {@code xsi:noNamespaceSchemaLocation}.
     */
    public DocumentHead withSchemaLocation(String namespace, String location) {
        Map<String, String> all = new LinkedHashMap<>(schemaLocations);
        all.put(namespace, location.replace(" ", "%20"));
        return new DocumentHead(version, standalone, lineEnd, prolog, prefixes, all);
    }

    /** Returns this head with what it does not set taken from another. Instructions are told apart by their targets. */
    public DocumentHead orElse(DocumentHead other) {
        List<Part> parts = new ArrayList<>(other.prolog);
        parts.removeIf(part -> hasPart(targetOf(part)));
        parts.addAll(prolog);
        Map<String, String> allPrefixes = new LinkedHashMap<>(other.prefixes);
        allPrefixes.values().removeAll(prefixes.values());
        allPrefixes.putAll(prefixes);
        Map<String, String> locations = new LinkedHashMap<>(other.schemaLocations);
        locations.putAll(schemaLocations);
        return new DocumentHead(
                version != null ? version : other.version,
                standalone != null ? standalone : other.standalone,
                lineEnd != null ? lineEnd : other.lineEnd,
                parts,
                allPrefixes,
                locations);
    }

    private boolean hasPart(String target) {
        return prolog.stream().anyMatch(part -> targetOf(part).equals(target));
    }

    private static String targetOf(Part part) {
        return part instanceof Instruction instruction ? instruction.target : "";
    }
}
