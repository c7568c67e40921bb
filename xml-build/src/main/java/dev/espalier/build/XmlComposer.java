package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.build.internal.compose.tree.TemplateReader;
import dev.espalier.build.internal.compose.xpath.JoinPath;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Composes a nested document from flat rows, without needing a schema. Start from one root, then join row sets under
 * it, top-down:
 *
 * <pre>{@code
 * XmlComposer.root("catalog")
 *     .join("/catalog", categories, element("category").attribute("name", "category"))
 *     .join("/catalog/category[@name=$category]", lenses, element("lens").attribute("brand"))
 *     .writeTo(out);
 * }</pre>
 *
 * <p>A path is any XPath 1.0 expression. {@code $column} is that column of the row, as text; it is bound and never
 * pasted into the expression. Predicates such as {@code @name=$column} are answered from a hash index, so a join takes
 * time in proportion to its rows.
 *
 * <p>Rows are a {@code RowGroup}, a {@code RowBatch}, or any iterable of batches, rows, maps, records or beans. They
 * are iterated once, by {@code join}, and referred to rather than copied, so leave them unchanged until the document is
 * written. Settings may come in any order. A composer changes as it is set up, and is for one thread at a time.
 */
public final class XmlComposer extends Writable {
    private final ComposerTarget target;
    private final List<Join> joins = new ArrayList<>();
    private final Map<String, String> namespaces = new HashMap<>();
    private NullValues nulls = NullValues.OMIT;
    private OutputOptions output = OutputOptions.DEFAULT;
    private ReadLimits limits = ReadLimits.DEFAULT;
    private @Nullable HierarchicalSchema schema;

    private XmlComposer(ComposerTarget target) {
        this.target = target;
    }

    /** Starts from an empty root element. */
    public static XmlComposer root(String name) {
        return root(Fragment.element(name));
    }

    /** Starts from a root element that has namespaces or constants. */
    public static XmlComposer root(Fragment root) {
        return root(root, Map.of());
    }

    /** Starts from a root element that is made from one row. */
    public static XmlComposer root(Fragment root, Object row) {
        return new XmlComposer(new ComposerTarget.Root(
                requireNonNull(root, "root"), InputTable.of(List.of(row), index -> "The root's row")));
    }

    /**
     * Starts from an existing document, which keeps its text, prefixes, comments, processing instructions and DOCTYPE.
     * It is read when first needed, so it may be the file that is then written.
     */
    public static XmlComposer into(Source document) {
        return new XmlComposer(new ComposerTarget.Existing(requireNonNull(document, "document")));
    }

    /** Starts from an existing file; see {@link #into(Source)}. */
    public static XmlComposer into(Path file) {
        return into(Source.of(file));
    }

    /**
     * Puts a fragment for each row under the one element that the path selects for that row.
     *
     * @throws SchemaException if the path is not XPath 1.0
     */
    public XmlComposer join(String path, Iterable<?> rows, Fragment fragment) {
        return join(path, rows, fragment, JoinOptions.DEFAULT);
    }

    /** Joins by a path with Pentaho's placeholder, such as {@code /catalog/category[@name="?"]}, and its key column. */
    public XmlComposer join(String path, String keyColumn, Iterable<?> rows, Fragment fragment) {
        return join(path, rows, fragment, JoinOptions.DEFAULT.withKeyColumns(keyColumn));
    }

    /** Joins with policies for rows that do not have exactly one parent, and a placement. */
    public XmlComposer join(String path, Iterable<?> rows, Fragment fragment, JoinOptions options) {
        var unused = new JoinPath(path, options.keyColumns());
        String name = " of join " + (joins.size() + 1) + " (" + requireNonNull(fragment, "fragment") + ")";
        IntFunction<String> labels = Objects.requireNonNullElse(options.rowLabels(), row -> "Row " + (row + 1) + name);
        joins.add(new Join(joins.size(), path, InputTable.of(rows, labels), fragment, options));
        return this;
    }

    /**
     * Binds a prefix for paths and fragments. Those that the target or a joined element declares need no binding. The
     * empty prefix gives the namespace of the root, and of elements that paths name without a prefix.
     */
    public XmlComposer namespace(String prefix, String uri) {
        PrefixedNames.checkBinding(prefix, uri);
        namespaces.put(prefix, uri);
        return this;
    }

    /** Chooses how nulls are written; they are omitted by default. */
    public XmlComposer nulls(NullValues policy) {
        nulls = requireNonNull(policy, "policy");
        return this;
    }

    /**
     * Puts joined rows, and the children of element templates, where a schema wants them and in its namespaces. An
     * element that it does not know is an error. The document is not validated.
     */
    public XmlComposer schema(HierarchicalSchema order) {
        schema = requireNonNull(order, "schema");
        return this;
    }

    /** Sets the encoding, declaration, indentation and the policy for illegal characters. */
    public XmlComposer output(OutputOptions options) {
        output = requireNonNull(options, "options");
        return this;
    }

    /** Sets the limits for reading the target and fragments of XML text. */
    public XmlComposer readLimits(ReadLimits readLimits) {
        limits = requireNonNull(readLimits, "readLimits");
        return this;
    }

    /** Says for each join which predicates are indexed, and which are evaluated for each row. It reads nothing. */
    public String explain() {
        StringBuilder text = new StringBuilder();
        for (Join join : joins) {
            text.append(join).append(" at ").append(join.path()).append('\n');
            join.parsePath()
                    .explain()
                    .forEach(line -> text.append("  ").append(line).append('\n'));
        }
        return text.toString();
    }

    /**
     * Carries out the joins. Call this if rows may be set aside; otherwise write the composer itself.
     *
     * @throws SchemaException if a path matches nothing whatever the row, or a column, prefix or element is unknown
     * @throws DataException if a row does not have exactly one parent, and no policy says what to do
     */
    public Composition compose() {
        try {
            ComposerRun assembly = new ComposerRun(namespaces, nulls, schema, new TemplateReader(limits), output);
            return assembly.compose(target, joins);
        } catch (StackOverflowError e) {
            throw Composition.tooDeep();
        }
    }

    @Override
    void write(Destination destination) {
        Composition composition = compose();
        if (!composition.rejectedRows().isEmpty()) {
            throw new DataException(composition.rejectedRows().get(0).message()
                    + " It was set aside and would be lost: call compose(), take its rejectedRows(), and write that.");
        }
        composition.write(destination);
    }
}
