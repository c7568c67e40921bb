package dev.espalier.schema;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.Framing;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.SchemaLimits;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.layout.Planner;
import dev.espalier.internal.sample.InferredTypes;
import dev.espalier.internal.sample.Unused;
import dev.espalier.internal.sample.Usage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Shapes a {@link HierarchicalSchema}. Paths are absolute, such as {@code /Invoice/InvoiceLine/@id} or {@code //Note}.
 * What is done to one path leaves other uses of its type, and all other names, as they were.
 * Sources are read and paths are checked by {@link #build()}. Not thread-safe.
 */
public final class SchemaBuilder {
    private final Importer importer;
    private final @Nullable HierarchicalSchema earlier;
    private final List<Edit> edits = new ArrayList<>();
    private final List<Source> usedBy = new ArrayList<>();
    private Unused unused;
    private boolean keepSamples;
    private Layout layout;
    private Naming naming;
    private SchemaLimits limits;
    private ReadLimits readLimits = ReadLimits.DEFAULT;
    private Framing framing = Framing.NONE;
    private @Nullable String root;
    private List<Source> documents = List.of();
    private int threads = 1;
    private boolean fitsDocuments;
    private boolean keepUsed;
    private boolean skipBadSamples;
    private boolean reviseGuesses;
    private boolean skipsAbsentPaths;

    SchemaBuilder(Importer importer) {
        this(importer, null);
    }

    SchemaBuilder(Importer importer, @Nullable HierarchicalSchema earlier) {
        SchemaChoices options = earlier == null ? SchemaChoices.DEFAULT : earlier.options();
        this.importer = importer;
        this.earlier = earlier;
        this.unused = options.unused();
        this.layout = options.layout();
        this.naming = options.naming();
        this.limits = options.limits();
    }

    /** Names the root element, by local name or as <code>{namespace}name</code>. Needed if a source offers several. */
    public SchemaBuilder root(String name) {
        this.root = requireNonNull(name, "name");
        return this;
    }

    /**
     * Takes the root element from documents, unless {@link #root} names it or this builder starts from a schema, which
     * has one. It reads only their first tags.
     */
    public SchemaBuilder rootOf(List<Source> documents) {
        this.documents = List.copyOf(documents);
        return this;
    }

    /**
     * Names the documents that the schema is for. They tell its root, as in {@link #rootOf}. If an XSD or DTD is over a
     * limit, the schema keeps only what they use, and says so in its {@link HierarchicalSchema#warnings()}. Sources that
     * can be read only once are passed over.
     */
    public SchemaBuilder documents(List<Source> documents) {
        this.fitsDocuments = true;
        return rootOf(documents);
    }

    /** Leaves out samples that are not well-formed or have another root than most. This reads each one more time. */
    public SchemaBuilder skipBadSamples() {
        this.skipBadSamples = true;
        return this;
    }

    /**
     * Lets an {@linkplain HierarchicalSchema#update update} from these samples take back what the earlier ones left to
     * guess, such as text for an element that was always empty. That suits tables whose rows are then migrated.
     */
    public SchemaBuilder reviseGuesses() {
        this.reviseGuesses = true;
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

    /** Returns how large the schema may be so far, for changing one limit and keeping the rest. */
    public SchemaLimits limits() {
        return limits;
    }

    /** Sets the limits for reading schema files and samples; {@link ReadLimits#DEFAULT} by default. */
    public SchemaBuilder readLimits(ReadLimits limits) {
        this.readLimits = requireNonNull(limits, "limits");
        return this;
    }

    /** Says how the documents lie in the samples and other sources given here, and adds the envelope columns to the root. */
    public SchemaBuilder framing(Framing framing) {
        this.framing = requireNonNull(framing, "framing");
        framing.envelopeColumns().keySet().stream()
                .map(name -> new Edit(Edit.Action.ENVELOPE_COLUMN, "", Planner.checkName(name)))
                .filter(edit -> !edits.contains(edit))
                .forEach(edits::add);
        return this;
    }

    private List<Source> framed(List<Source> sources) {
        return sources.stream().map(source -> source.framedByDefault(framing)).toList();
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

    /**
     * Puts text before the name of each group, other than those that {@link #rename} names. Tables with another prefix
     * are another set of tables, so this also keeps two feeds of one kind apart in a database.
     *
     * @throws SchemaException unless it could start a name
     */
    public SchemaBuilder tablePrefix(String prefix) {
        return edit(Edit.Action.PREFIX, "", Planner.checkName(prefix));
    }

    /** Overrides the type of an element's text or of an attribute. */
    public SchemaBuilder type(String path, ValueType type) {
        return type(path, type.name());
    }

    /**
     * Overrides a type with one that may have sizes or a pattern, such as {@code decimal(12,2)} or {@code date(dd-MM-yyyy)}.
     *
     * @throws IllegalArgumentException if {@link DataType#parse} does not know it
     */
    public SchemaBuilder type(String path, String type) {
        DataType parsed = DataType.parse(type);
        return parsed.equals(DataType.MARKUP) ? asXml(path) : edit(Edit.Action.RETYPE, path, parsed.toString());
    }

    /** Reads every value as text, except where {@link #type} says otherwise. */
    public SchemaBuilder allText() {
        return edit(Edit.Action.ALL_TEXT, "", "");
    }

    /** Declares that an element can occur more than once, which samples may not have shown. */
    public SchemaBuilder repeating(String path) {
        return edit(Edit.Action.REPEAT, path, "");
    }

    /** Keeps all that is inside the elements at a path as one column of XML text. Their attributes keep their columns. */
    public SchemaBuilder asXml(String path) {
        return edit(Edit.Action.AS_XML, path, "");
    }

    /**
     * Makes the children of the elements at a path the rows of one group, with their names in a column. A path that ends
     * in {@code *} or {@code prefix:*} selects the children themselves.
     */
    public SchemaBuilder namesAsData(String path) {
        return edit(Edit.Action.NAMES_AS_DATA, path, "");
    }

    /**
     * Keeps inference from taking the names of the children of the elements at a path for data, so that each name gets
     * its own column or group. A schema that has already taken them for data must be inferred anew.
     */
    public SchemaBuilder namesAsColumns(String path) {
        return edit(Edit.Action.NAMES_AS_COLUMNS, path, "");
    }

    /**
     * Gives what an XSD's wildcards take groups and columns of its own: as the XSD declares it, or else as the {@link
     * #documents} show it. Other content in a wildcard is still kept as XML text.
     */
    public SchemaBuilder openWildcards() {
        return edit(Edit.Action.OPEN_WILDCARDS, "", "");
    }

    /**
     * Gives each value that an XSD or DTD calls a string the type that inference would, if all its values in the {@link
     * #documents} have one. This goes by type, as {@link #keepUsedBy(List)} does, and an update only widens the types.
     */
    public SchemaBuilder inferTypes() {
        edits.add(InferredTypes.WANTED);
        return this;
    }

    /** Keeps only what the {@link #documents} use, however small the schema is; see {@link #keepUsedBy(List)}. */
    public SchemaBuilder keepUsed() {
        this.keepUsed = true;
        return this;
    }

    /**
     * Keeps only the elements and attributes that these documents use. This goes by type: what one address has, all
     * addresses keep. The rest is removed rather than excluded, so a document that has it fails as unknown content.
     */
    public SchemaBuilder keepUsedBy(List<Source> samples) {
        if (samples.isEmpty()) {
            throw new SchemaException("Cannot keep only what samples use: none were given.");
        }
        usedBy.addAll(List.copyOf(samples));
        return this;
    }

    /** Keeps only what these files use; see {@link #keepUsedBy(List)}. */
    public SchemaBuilder keepUsedBy(Path... samples) {
        return keepUsedBy(Stream.of(samples).map(Source::of).toList());
    }

    /**
     * Keeps the bytes of the samples that the schema is inferred from, in memory and in its saved file. Without this
     * it holds only their names, types and counts. The files of an XSD or DTD are always kept.
     */
    public SchemaBuilder keepSamples() {
        this.keepSamples = true;
        return this;
    }

    /**
     * Takes the settings that shape a schema or limit reading. Those that name files ({@code schema}, {@code catalog}
     * and {@code keepUsedBy}) are left to the caller, who knows where files are.
     */
    public SchemaBuilder settings(Settings settings) {
        settings.text(Setting.ROOT).ifPresent(this::root);
        layout = settings.choice(Setting.LAYOUT, layout);
        naming = settings.choice(Setting.NAMING, naming);
        settings.text(Setting.TABLE_PREFIX).ifPresent(this::tablePrefix);
        settings.all(Setting.SELECT).forEach(this::select);
        settings.all(Setting.EXCLUDE).forEach(this::exclude);
        settings.all(Setting.AS_XML).forEach(this::asXml);
        settings.all(Setting.NAMES_AS_DATA).forEach(this::namesAsData);
        settings.all(Setting.NAMES_AS_COLUMNS).forEach(this::namesAsColumns);
        keepUsed |= settings.flag(Setting.KEEP_USED, false);
        if (settings.flag(Setting.OPEN_WILDCARDS, false)) {
            openWildcards();
        }
        if (settings.flag(Setting.INFER_TYPES, false)) {
            inferTypes();
        }
        settings.all(Setting.REPEATING).forEach(this::repeating);
        settings.pairs(Setting.RENAME).forEach(this::rename);
        settings.pairs(Setting.TYPE).forEach(this::type);
        threads = settings.number(Setting.THREADS, threads);
        skipBadSamples |= settings.skipsBadFiles();
        readLimits = settings.applyTo(readLimits);
        framing(framing.with(settings));
        limits = limits.withMaxElements(settings.number(Setting.MAX_ELEMENTS, limits.maxElements()))
                .withMaxFields(settings.number(Setting.MAX_FIELDS, limits.maxFields()))
                .withMaxGroups(settings.number(Setting.MAX_GROUPS, limits.maxGroups()))
                .withMaxDepth(settings.number(Setting.MAX_DEPTH, limits.maxDepth()));
        return settings.flag(Setting.ALL_TEXT, false) ? allText() : this;
    }

    /** Drops each edit whose path the schema lacks, since it may be meant for another kind of document. */
    SchemaBuilder skippingAbsentPaths() {
        this.skipsAbsentPaths = true;
        return this;
    }

    List<Edit> edits() {
        return edits;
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
        String chosen = root != null || earlier != null || documents.isEmpty()
                ? root
                : new Survey(readLimits)
                        .commonRoot(framed(documents))
                        .map(QName::toString)
                        .orElse(null);
        return layOut(
                importer.read(new Importer.Request(
                        chosen,
                        readLimits,
                        framing,
                        importLimits(),
                        threads,
                        keepSamples,
                        skipBadSamples,
                        false,
                        Edit.records(edits),
                        null)),
                false);
    }

    /** With documents, far more of a grammar is worth reading than could be laid out. */
    private SchemaLimits importLimits() {
        return fitsDocuments || !usedBy.isEmpty() || !unused.members().isEmpty()
                ? Budget.beforeTrimming(limits)
                : limits;
    }

    /** Builds the next version of a schema from this builder's sources, with that schema's options and then its own. */
    HierarchicalSchema buildAfter(HierarchicalSchema schema) {
        SourceKind kind = schema.sourceKind();
        SchemaBuilder next = schema.toBuilder().readLimits(readLimits);
        next.framing = framing;
        next.limits = limits.equals(SchemaLimits.DEFAULT) ? next.limits : limits;
        next.layout = layout == SchemaChoices.DEFAULT.layout() ? next.layout : layout;
        next.naming = naming == SchemaChoices.DEFAULT.naming() ? next.naming : naming;
        next.edits.addAll(edits);
        next.usedBy.addAll(usedBy);
        next.documents = documents;
        next.fitsDocuments = fitsDocuments;
        next.keepUsed = keepUsed;
        // By local name, since a new version of a standard usually has a new namespace.
        boolean hasChoice = kind == SourceKind.XSD || kind == SourceKind.DTD;
        String sameRoot = root == null && hasChoice ? schema.root().getLocalPart() : root;
        Origin origin = importer.read(new Importer.Request(
                sameRoot,
                readLimits,
                framing,
                next.importLimits(),
                threads,
                keepSamples,
                skipBadSamples,
                reviseGuesses,
                Edit.records(Stream.concat(schema.options().edits().stream(), edits.stream())
                        .toList()),
                schema.plan().origin()));
        kind.requireForUpdate(Origins.kindOf(origin));
        // A new sample may use what earlier ones did not.
        next.unused = origin instanceof SampleOrigin ? Unused.NONE : next.unused;
        return next.layOut(origin, true);
    }

    /** @param isUpdate whether the earlier schema, if it follows documents, is to grow by what these have */
    private HierarchicalSchema layOut(Origin imported, boolean isUpdate) {
        HierarchicalSchema before = earlier != null && hasRootOf(earlier, imported) ? earlier : null;
        DocumentFit fit =
                new DocumentFit(fitsDocuments ? framed(documents) : List.of(), isUpdate ? before : null, readLimits);
        Origin origin = fit.opened(imported, edits, importLimits());
        Unused removed = before != null ? unused : Unused.NONE;
        if (!origin.isInferred() && (keepUsed || fit.extendsEarlier())) {
            removed = fit.unusedIn(origin);
        }
        if (!usedBy.isEmpty()) {
            Usage usage = new Usage(origin, readLimits);
            framed(usedBy).forEach(usage::add);
            removed = removed.and(usage.unused());
        }
        List<Edit> own = new ArrayList<>(edits);
        own.addAll(fit.inferredTypes(origin, edits));
        SchemaAssembly assembly = new SchemaAssembly(origin, before, skipsAbsentPaths);
        try {
            return assembly.layOut(new SchemaChoices(layout, naming, limits, own, removed), true);
        } catch (LimitException tooLarge) {
            if (origin.isInferred() || !fit.hasDocuments() || keepUsed || !usedBy.isEmpty()) {
                throw tooLarge;
            }
            return assembly.layOut(new SchemaChoices(layout, naming, limits, own, fit.unusedIn(origin)), false)
                    .keptForItsSize();
        }
    }

    private static boolean hasRootOf(HierarchicalSchema schema, Origin origin) {
        return schema.root().getLocalPart().equals(origin.graph().root().name().getLocalPart());
    }
}
