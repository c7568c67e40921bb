package dev.espalier.schema;

import static java.util.Objects.requireNonNull;

import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.layout.Decisions;
import dev.espalier.internal.layout.Planner;
import dev.espalier.internal.layout.Style;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shapes a {@link HierarchicalSchema}. Paths are absolute, such as {@code /Invoice/InvoiceLine/@id}, with prefixes only
 * where local names clash. What is done to one path leaves other uses of its type, and all other names, as they were.
 * Sources are read and paths are checked by {@link #build()}. Not thread-safe.
 */
public final class SchemaBuilder {
    private final Importer importer;
    private final Style earlierStyle;
    private final @Nullable Decisions earlier;
    private final List<Edit> edits;
    private Layout layout;
    private Naming naming;
    private SchemaLimits limits;
    private ReadLimits readLimits = ReadLimits.DEFAULT;
    private @Nullable String root;

    SchemaBuilder(Importer importer) {
        this(importer, Options.DEFAULT, null);
    }

    SchemaBuilder(Importer importer, Options options, @Nullable Decisions earlier) {
        this.importer = importer;
        this.earlierStyle = options.style();
        this.earlier = earlier;
        this.edits = new ArrayList<>(options.edits());
        this.layout = options.layout();
        this.naming = options.naming();
        this.limits = options.limits();
    }

    /** Names the root element, by local name or as <code>{namespace}name</code>. Needed if a source offers several. */
    public SchemaBuilder root(String name) {
        this.root = requireNonNull(name, "name");
        return this;
    }

    /** Chooses how elements are divided into groups; {@link Layout#COMPACT} by default. */
    public SchemaBuilder layout(Layout layout) {
        this.layout = requireNonNull(layout, "layout");
        return this;
    }

    /** Chooses the style of names; {@link Naming#SNAKE_CASE} by default. */
    public SchemaBuilder naming(Naming naming) {
        this.naming = requireNonNull(naming, "naming");
        return this;
    }

    /** Sets how large the schema may be; {@link SchemaLimits#DEFAULT} by default. */
    public SchemaBuilder limits(SchemaLimits limits) {
        this.limits = requireNonNull(limits, "limits");
        return this;
    }

    /** Sets the limits for reading schema files and samples; {@link ReadLimits#DEFAULT} by default. */
    public SchemaBuilder readLimits(ReadLimits limits) {
        this.readLimits = requireNonNull(limits, "limits");
        return this;
    }

    /** Keeps only the selected paths, with what is below them and the rows above them. The rest is excluded. */
    public SchemaBuilder select(String path) {
        return edit(Edit.Action.SELECT, path, "");
    }

    /** Leaves out an element or attribute. Flattening skips it and counts it as ignored. */
    public SchemaBuilder exclude(String path) {
        return edit(Edit.Action.EXCLUDE, path, "");
    }

    /**
     * Names the group or column at a path. For an element that is folded into several columns, this is their prefix.
     *
     * @throws SchemaException unless the name is a letter, then letters, digits or underscores, in at most 63 bytes
     */
    public SchemaBuilder rename(String path, String name) {
        return edit(Edit.Action.RENAME, path, Planner.checkName(name));
    }

    /** Overrides the type of an element's text or of an attribute. */
    public SchemaBuilder type(String path, ValueType type) {
        return edit(Edit.Action.RETYPE, path, type.name());
    }

    /** Reads every value as text, except where {@link #type} says otherwise. */
    public SchemaBuilder allText() {
        return edit(Edit.Action.ALL_TEXT, "", "");
    }

    /** Declares that an element can occur more than once, which samples may not have shown. */
    public SchemaBuilder repeating(String path) {
        return edit(Edit.Action.REPEAT, path, "");
    }

    private SchemaBuilder edit(Edit.Action action, String path, String argument) {
        edits.add(new Edit(action, requireNonNull(path, "path"), argument));
        return this;
    }

    /**
     * Reads the sources and lays them out.
     *
     * @throws SchemaException if a source or a path is wrong
     * @throws LimitException if the schema is too large
     */
    public HierarchicalSchema build() {
        Options options = new Options(layout, naming, limits, edits);
        Origin origin = importer.read(new Importer.Request(root, readLimits, limits));
        Decisions kept = options.style().equals(earlierStyle) ? earlier : null;
        if (kept == null && !edits.isEmpty()) {
            kept = decisionsWithoutEdits(origin, options);
        }
        return new HierarchicalSchema(Planner.plan(origin, edits, options.style(), limits, kept), options);
    }

    /** Shaping a source gives the same names as shaping its schema afterwards would. */
    private @Nullable Decisions decisionsWithoutEdits(Origin origin, Options options) {
        try {
            return Planner.plan(origin, List.of(), options.style(), limits, null)
                    .decisions();
        } catch (LimitException tooLargeUnlessPruned) {
            return null;
        }
    }
}
