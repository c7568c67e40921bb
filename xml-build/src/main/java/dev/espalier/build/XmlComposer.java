package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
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
import java.util.function.UnaryOperator;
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
 * <p>It also edits, by the same paths: {@code XmlComposer.into(file).set("/order/@status", "paid").writeTo(file)}. Joins
 * and edits are carried out in the order in which they are given.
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
    private static final List<Object> ONE_ROW = List.of(Map.of());
    private static final JoinOptions EVERY_MATCH =
            JoinOptions.DEFAULT.withDuplicateParents(JoinOptions.DuplicateParents.ALL);

    private final ComposerTarget target;
    private final List<Join> joins = new ArrayList<>();
    private final Map<String, String> namespaces = new HashMap<>();
    private NullValues nulls = NullValues.OMIT;
    private UnaryOperator<OutputOptions> output = UnaryOperator.identity();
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
     * Starts from an existing document, which keeps its declaration, encoding, line ends, text, prefixes, comments,
     * processing instructions and DOCTYPE. It is read when first needed, so it may be the file that is then written.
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
        return add(Join.Action.JOIN, path, rows, fragment, options);
    }

    /**
     * Sets the text of every element that a path selects, or an attribute, which is added where it is missing.
     *
     * @param value a Java value, or a {@link Value} that needs no row
     */
    public XmlComposer set(String path, Object value) {
        return set(path, ONE_ROW, value instanceof Value given ? given : Value.constant(value), EVERY_MATCH);
    }

    /** Sets, for each row, the one value that the path selects. A null leaves it as it is, unless {@link #nulls} says otherwise. */
    public XmlComposer set(String path, Iterable<?> rows, Value value) {
        return set(path, rows, value, JoinOptions.DEFAULT);
    }

    /** Sets values, with policies for rows that do not select exactly one. */
    public XmlComposer set(String path, Iterable<?> rows, Value value, JoinOptions options) {
        return add(
                Join.Action.SET,
                path,
                rows,
                Fragment.of(new Fragment.TextShape(requireNonNull(value, "value"))),
                options);
    }

    /** Puts a fragment of constants in place of every element that a path selects. */
    public XmlComposer replace(String path, Fragment fragment) {
        return replace(path, ONE_ROW, fragment, EVERY_MATCH);
    }

    /** Puts each row's fragment in place of the one element that the path selects. Several rows can replace one. */
    public XmlComposer replace(String path, Iterable<?> rows, Fragment fragment) {
        return replace(path, rows, fragment, JoinOptions.DEFAULT);
    }

    /** Replaces elements, with policies for rows that do not select exactly one. */
    public XmlComposer replace(String path, Iterable<?> rows, Fragment fragment, JoinOptions options) {
        return add(Join.Action.REPLACE, path, rows, fragment, options);
    }

    /** Removes every element, attribute, text or comment that a path selects. It is an error if there is none. */
    public XmlComposer remove(String path) {
        return remove(path, ONE_ROW, EVERY_MATCH);
    }

    /** Removes, for each row, the one node that the path selects. */
    public XmlComposer remove(String path, Iterable<?> rows) {
        return remove(path, rows, JoinOptions.DEFAULT);
    }

    /** Removes nodes, with policies for rows that do not select exactly one. */
    public XmlComposer remove(String path, Iterable<?> rows, JoinOptions options) {
        return add(Join.Action.REMOVE, path, rows, Fragment.xml(Value.constant("")), options);
    }

    private XmlComposer add(Join.Action action, String path, Iterable<?> rows, Fragment fragment, JoinOptions options) {
        var unused = new JoinPath(path, options.keyColumns());
        String name = " of " + Join.describe(joins.size(), action, requireNonNull(fragment, "fragment"));
        IntFunction<String> labels = Objects.requireNonNullElse(options.rowLabels(), row -> "Row " + (row + 1) + name);
        joins.add(new Join(joins.size(), action, path, InputTable.of(rows, labels), fragment, options));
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
     * Puts joined rows, and the children of element templates, where a schema wants them and in its namespaces. Paths
     * then need no prefixes. An element that it does not know is an error. The document is not validated.
     */
    public XmlComposer schema(HierarchicalSchema order) {
        schema = requireNonNull(order, "schema");
        return this;
    }

    /** Sets the encoding, declaration, indentation and so on. An existing document keeps what their head leaves open. */
    public XmlComposer output(OutputOptions options) {
        requireNonNull(options, "options");
        return output(own -> options.withHead(options.head().orElse(own.head())));
    }

    /** Changes the options that the document has by itself, as in {@code output(own -> own.withIndent(2))}. */
    public XmlComposer output(UnaryOperator<OutputOptions> change) {
        output = requireNonNull(change, "change");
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
     * Carries out the joins and edits. Call this if rows may be set aside; otherwise write the composer itself.
     *
     * @throws SchemaException if a path matches nothing whatever the row, or a column, prefix or element is unknown
     * @throws DataException if a row does not have exactly one parent, and no policy says what to do
     */
    public Composition compose() {
        try {
            return new ComposerRun(namespaces, nulls, schema, limits, target, output).compose(joins);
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
