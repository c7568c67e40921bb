package dev.espalier.schema;

import dev.espalier.AtomicFile;
import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.LimitException;
import dev.espalier.SchemaException;
import dev.espalier.SchemaLimits;
import dev.espalier.Source;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.layout.Decisions;
import dev.espalier.internal.layout.GroupPaths;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Planner;
import dev.espalier.internal.sample.InferredTypes;
import dev.espalier.internal.text.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;

/**
 * The groups and columns that a kind of document flattens to. Immutable, thread-safe, and always within its limits.
 *
 * <pre>{@code
 * HierarchicalSchema schema = HierarchicalSchema.fromXsd(Path.of("orders.xsd")).build();
 * Group lines = schema.groupAt("/orders/order/line");
 * }</pre>
 */
public final class HierarchicalSchema {
    private final Plan plan;
    private final SchemaChoices options;
    private final SchemaCounts counts;

    private final boolean wasTooLarge;

    HierarchicalSchema(Plan plan, SchemaChoices options) {
        this(plan, options, false);
    }

    private HierarchicalSchema(Plan plan, SchemaChoices options, boolean wasTooLarge) {
        this.wasTooLarge = wasTooLarge;
        this.plan = plan;
        this.options = options;
        int ports =
                plan.groups().stream().mapToInt(group -> group.columns().size()).sum();
        this.counts =
                new SchemaCounts(plan.elements(), plan.fields(), plan.groups().size(), plan.depth(), ports);
    }

    /** Starts a schema from a file that a user has named; see {@link #fromFile(SchemaFiles)}. */
    public static SchemaBuilder fromFile(Path file) {
        return fromFile(SchemaFiles.of(file));
    }

    /** Starts a schema from an XSD, a DTD or a saved schema, whichever the file is. A saved one is loaded at once. */
    public static SchemaBuilder fromFile(SchemaFiles files) {
        return switch (files.format()) {
            case XSD -> fromXsd(files);
            case DTD -> fromDtd(files);
            case SAVED -> load(files.source()).toBuilder();
        };
    }

    /** Starts a schema from an XSD file, or from the schemas in a WSDL file, with all that it includes and imports. */
    public static SchemaBuilder fromXsd(Path file) {
        return fromXsd(SchemaFiles.of(file));
    }

    /** Starts a schema from an XSD on the class path, in a zip or in memory, or one that needs a catalog. */
    public static SchemaBuilder fromXsd(SchemaFiles files) {
        return new SchemaBuilder(GrammarOrigin.xsd(files::finder));
    }

    /** Starts a schema from a DTD file, or from the DOCTYPE of a document. */
    public static SchemaBuilder fromDtd(Path file) {
        return fromDtd(SchemaFiles.of(file));
    }

    /** Starts a schema from a DTD on the class path, in a zip or in memory, or one that needs a catalog. */
    public static SchemaBuilder fromDtd(SchemaFiles files) {
        return new SchemaBuilder(GrammarOrigin.dtd(files::finder));
    }

    /** Starts a schema whose elements are described in code. */
    public static SchemaBuilder define(ElementSpec root) {
        return new SchemaBuilder(request -> CodeOrigin.of(root));
    }

    /**
     * Starts a schema that is inferred from XML documents, or from JSON or JSON Lines; the first that is not blank
     * decides. Samples are streamed once each, and their order makes no difference.
     */
    public static SchemaBuilder fromSamples(List<Source> samples) {
        return new SchemaBuilder(new SampleImporter(samples));
    }

    /** Starts a schema that is inferred from documents; see {@link #fromSamples(List)}. */
    public static SchemaBuilder fromSamples(Source... samples) {
        return fromSamples(List.of(samples));
    }

    /** Starts a schema that is inferred from files; see {@link #fromSamples(List)}. */
    public static SchemaBuilder fromSamples(Path... samples) {
        return fromSamples(Stream.of(samples).map(Source::of).toList());
    }

    /** Starts a schema from samples that were read elsewhere; it is the one that {@link #fromSamples(List)} gives. */
    public static SchemaBuilder fromSamples(SampleSummary summary) {
        return new SchemaBuilder(summary::toOrigin);
    }

    /**
     * Loads a saved schema, which needs none of the files that it was made from.
     *
     * @throws SchemaException if the source is no saved schema, is damaged, or was saved by a newer release
     * @throws LimitException if the schema is over the limits that were saved with it
     */
    public static HierarchicalSchema load(Source saved) {
        return SavedSchema.read(saved);
    }

    /** Loads a saved schema from a file; see {@link #load(Source)}. */
    public static HierarchicalSchema load(Path saved) {
        return load(Source.of(saved));
    }

    /** Loads a saved schema from a stream, which is left open; see {@link #load(Source)}. */
    public static HierarchicalSchema load(InputStream saved) {
        return load(Source.of(saved));
    }

    /** Saves this schema with its {@link #sourceFiles()} as one JSON file, which is written whole or not at all. */
    public void save(Path file) {
        AtomicFile.write(file, out -> SavedSchema.write(plan, options, out));
    }

    /** Saves this schema to a stream, which is left open; see {@link #save(Path)}. */
    public void save(OutputStream out) {
        try {
            SavedSchema.write(plan, options, out);
        } catch (IOException e) {
            throw EspalierException.io("write", "the saved schema", e);
        }
    }

    /**
     * Returns the next version of this schema and how it differs, as in {@code schema.update(fromSamples(file))}. A new
     * XSD, DTD or definition replaces the model; new samples add to it and never remove a path. Shaping and names
     * stay, and so do the root, limits, layout and naming unless the builder has others than the defaults.
     *
     * @throws SchemaException unless the source is of this schema's {@link #sourceKind()}
     */
    public SchemaUpdate update(SchemaBuilder source) {
        HierarchicalSchema next = source.buildAfter(this);
        return new SchemaUpdate(next, SchemaDiff.between(this, next));
    }

    /** Returns whether documents decided what this schema has: it is inferred, keeps what they use or opens wildcards. */
    public boolean followsDocuments() {
        return plan.origin().isInferred()
                || options.keepsUsed()
                || SchemaChoices.opensWildcards(options.edits())
                || options.edits().contains(InferredTypes.WANTED);
    }

    /** Returns the next version, with room for more documents too. It is this one unless it {@link #followsDocuments()}. */
    public SchemaUpdate extendTo(List<Source> documents) {
        return update(
                plan.origin().isInferred()
                        ? fromSamples(documents)
                        : toBuilder().documents(documents));
    }

    /** Returns how this schema differs from an earlier one, by the names of groups and columns. */
    public SchemaUpdate changesSince(HierarchicalSchema earlier) {
        return new SchemaUpdate(this, SchemaDiff.between(earlier, this));
    }

    /** Returns what this schema was made from. */
    public SourceKind sourceKind() {
        return Origins.kindOf(plan.origin());
    }

    /**
     * Returns the files that this schema was made from, byte for byte, each named by a relative path. Samples are among
     * them only after {@link SchemaBuilder#keepSamples()}.
     */
    public List<Source> sourceFiles() {
        return Origins.filesOf(plan.origin()).entrySet().stream()
                .map(file -> Source.of(file.getValue()).named(file.getKey()))
                .toList();
    }

    /** Starts a schema like this one, to be shaped further. Unless its layout or naming changes, names stay. */
    public SchemaBuilder toBuilder() {
        return new SchemaBuilder(request -> Origins.withRoot(plan.origin(), request), this);
    }

    /** Returns the name of the root element. */
    public QName root() {
        return plan.graph().root().name();
    }

    /** Returns the groups: the root's first, and each after the parent through which it is first reached. */
    public List<Group> groups() {
        return plan.groups();
    }

    /**
     * Returns the group with this name.
     *
     * @throws SchemaException if there is none; the message suggests the nearest
     */
    public Group group(String name) {
        return GroupPaths.named(groups(), name);
    }

    /** Returns the group with this name, if there is one. */
    public Optional<Group> findGroup(String name) {
        return groups().stream().filter(group -> group.name().equals(name)).findFirst();
    }

    /**
     * Returns the group whose rows are the elements at an XPath, such as {@code /Invoice/InvoiceLine}.
     *
     * @throws SchemaException if those elements are unknown, or are folded into columns
     */
    public Group groupAt(String path) {
        return GroupPaths.of(groups().get(0)).toRows(path, false).group();
    }

    /**
     * Returns the column that holds the text or attribute at an XPath.
     *
     * @throws SchemaException if there is none
     */
    public Column columnAt(String path) {
        GroupPaths.Way way = GroupPaths.of(groups().get(0)).toColumn(path);
        return way.group().columns().get(way.column());
    }

    /** Returns the elements and types as documents nest them. This reads an XSD or DTD again, so keep the result. */
    public Outline outline() {
        return OutlineMaker.of(plan, limits());
    }

    /** Returns the size of this schema. */
    public SchemaCounts counts() {
        return counts;
    }

    /** Returns the limits that this schema is within. */
    public SchemaLimits limits() {
        return options.limits();
    }

    /** Returns how elements are divided into groups. */
    public Layout layout() {
        return options.layout();
    }

    /** Returns what stands before the names of the groups, or the empty string. */
    public String tablePrefix() {
        return options.tablePrefix();
    }

    /** Returns whether paths are excluded, so that documents cannot be built back whole. */
    public boolean isPruned() {
        return options.edits().stream().anyMatch(Edit::prunes);
    }

    /** Returns what a user should know about a schema that is within its limits, such as that it is very large. */
    public List<String> warnings() {
        if (wasTooLarge) {
            return List.of("The whole schema of " + root().getLocalPart()
                    + " is over a limit, so it keeps only what the documents use: " + Messages.count(counts.ports())
                    + " columns in " + Messages.count(counts.groups()) + " groups.");
        }
        if (counts.ports() <= limits().warnPorts() || counts.groups() <= limits().warnGroups()) {
            return List.of();
        }
        return List.of("The schema has " + Messages.count(counts.ports()) + " ports (columns) in "
                + Messages.count(counts.groups())
                + " groups, which is over " + Messages.count(limits().warnPorts()) + " and "
                + Messages.count(limits().warnGroups())
                + ". If you need only part of it, select paths or keep only what samples use.");
    }

    HierarchicalSchema keptForItsSize() {
        return new HierarchicalSchema(plan, options, true);
    }

    HierarchicalSchema laidOutWith(Decisions decisions) {
        Plan next = Planner.plan(plan.origin(), unshaped(), options.edits(), options.style(), limits(), decisions);
        return new HierarchicalSchema(next, options, wasTooLarge);
    }

    /** Returns the graph that the edits were applied to. */
    ElementGraph unshaped() {
        return options.unused().removeFrom(plan.origin().graph());
    }

    SchemaChoices options() {
        return options;
    }

    Plan plan() {
        return plan;
    }

    /** Returns each group with its columns, one to a line. */
    @Override
    public String toString() {
        return groups().stream().map(Group::toString).collect(Collectors.joining("\n"));
    }
}
