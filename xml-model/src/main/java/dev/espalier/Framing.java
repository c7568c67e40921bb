package dev.espalier;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * How XML documents lie in a source: inside an envelope, one after another, in another namespace than their schema's,
 * or in another encoding than they declare. Give the same framing to the builders of the schema and of the flattener,
 * or to a {@linkplain Source#framed single source}. Immutable.
 *
 * <pre>{@code
 * Framing soap = Framing.NONE.documentsAt("/Envelope/Body/*").envelopeColumn("message_id", "//MessageID");
 * HierarchicalSchema schema = HierarchicalSchema.fromXsd(xsd).framing(soap).build();
 * Flattener.builder(schema).framing(soap).build().flatten(response);
 * }</pre>
 */
public final class Framing implements Serializable {
    /** A source is one document, and is read as it describes itself. */
    public static final Framing NONE = new Framing(null, Map.of(), false, Map.of(), null, null);

    /** The namespace in which the root of a document has its {@linkplain #envelopeColumn envelope columns} as attributes. */
    public static final String ENVELOPE_NAMESPACE = "urn:espalier:envelope";

    private static final long serialVersionUID = 1L;

    private final @Nullable String path;
    private final LinkedHashMap<String, String> columns;
    private final boolean multiDocument;
    private final LinkedHashMap<String, String> aliases;
    private final @Nullable String encoding;
    private final @Nullable QName root;

    private Framing(
            @Nullable String path,
            Map<String, String> columns,
            boolean multiDocument,
            Map<String, String> aliases,
            @Nullable String encoding,
            @Nullable QName root) {
        this.path = path;
        this.columns = new LinkedHashMap<>(columns);
        this.multiDocument = multiDocument;
        this.aliases = new LinkedHashMap<>(aliases);
        this.encoding = encoding;
        this.root = root;
    }

    /**
     * Takes each element at a path for a document, and passes over the envelope around them. A source without such an
     * element is an error. The path goes by names, and one without a prefix matches in any namespace.
     */
    public Framing documentsAt(String path) {
        return new Framing(requireNonNull(path, "path"), columns, multiDocument, aliases, encoding, root);
    }

    /** Gives the root row of each document a column with a value that stands before it in its envelope. */
    public Framing envelopeColumn(String name, String path) {
        return new Framing(this.path, with(columns, name, path), multiDocument, aliases, encoding, root);
    }

    /** Reads sources that hold whole documents one after another, or records with no root around them. */
    public Framing multiDocument() {
        return new Framing(path, columns, true, aliases, encoding, root);
    }

    /**
     * Reads one namespace as another. Each document is still built back in its own.
     *
     * @param from a namespace, or the empty string for documents whose root has none
     */
    public Framing aliasNamespace(String from, String to) {
        return new Framing(path, columns, multiDocument, with(aliases, from, to), encoding, root);
    }

    /** Decodes sources in an encoding, whatever they declare. */
    public Framing encoding(Charset encoding) {
        return new Framing(path, columns, multiDocument, aliases, encoding.name(), root);
    }

    /** Passes over the documents with any other root, for sources that hold several kinds. Aliases apply first. */
    public Framing only(QName root) {
        return new Framing(path, columns, multiDocument, aliases, encoding, requireNonNull(root, "root"));
    }

    /**
     * Returns this framing with what some settings add to it.
     *
     * @throws EspalierException if they name an unknown encoding
     */
    public Framing with(Settings settings) {
        Framing framing =
                settings.text(Setting.DOCUMENTS_AT).map(this::documentsAt).orElse(this);
        for (Map.Entry<String, String> column :
                settings.pairs(Setting.ENVELOPE_COLUMN).entrySet()) {
            framing = framing.envelopeColumn(column.getKey(), column.getValue());
        }
        for (Map.Entry<String, String> alias :
                settings.pairs(Setting.ALIAS_NAMESPACE).entrySet()) {
            framing = framing.aliasNamespace(alias.getKey(), alias.getValue());
        }
        framing =
                settings.charset(Setting.INPUT_ENCODING).map(framing::encoding).orElse(framing);
        return settings.flag(Setting.MULTI_DOCUMENT, false) ? framing.multiDocument() : framing;
    }

    private static Map<String, String> with(Map<String, String> pairs, String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(pairs);
        more.put(requireNonNull(key), requireNonNull(value));
        return more;
    }

    /** Returns the path of the documents, if they are in an envelope. */
    public Optional<String> documentPath() {
        return Optional.ofNullable(path);
    }

    /** Returns the path of each envelope column, by name. */
    public Map<String, String> envelopeColumns() {
        return Collections.unmodifiableMap(columns);
    }

    /** Returns whether a source may have more than one outermost element. */
    public boolean isMultiDocument() {
        return multiDocument;
    }

    /** Returns the namespace that each aliased one is read as. */
    public Map<String, String> aliases() {
        return Collections.unmodifiableMap(aliases);
    }

    /** Returns the encoding that overrides the declared one. */
    public Optional<Charset> encoding() {
        return Optional.ofNullable(encoding).map(Charset::forName);
    }

    /** Returns the root of the documents to read, unless all are read. */
    public Optional<QName> onlyRoot() {
        return Optional.ofNullable(root);
    }

    private List<Object> parts() {
        return List.of(documentPath(), columns, multiDocument, aliases, encoding(), onlyRoot());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof Framing framing && parts().equals(framing.parts()));
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }
}
