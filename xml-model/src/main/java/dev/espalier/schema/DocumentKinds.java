package dev.espalier.schema;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.text.Messages;
import dev.espalier.schema.Survey.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Sorts documents by their root element, and gives each kind its own schema. Not thread-safe.
 *
 * <pre>{@code
 * for (DocumentKind kind : DocumentKinds.of(inbox.list(), Settings.NONE).list()) {
 *     FlattenedRows rows = Flattener.of(kind.schema()).flatten(kind.documents());
 * }
 * }</pre>
 *
 * <p>A source that fits no kind stays with the most common one, where it fails as any bad file does. That holds for one
 * that is broken, for a server's HTML page, and for a root that none of the given schemas declares.
 */
public final class DocumentKinds {
    /** Each kind gets tables, so roots that are data must not make kinds without end. */
    public static final int MOST_KINDS = 500;

    /** Inference reads all of a bulk file anyway, so if its first documents are alike it is left to meet any other kind. */
    private static final int FIRST_DOCUMENTS = 100;

    /** Past this, opening each source for its first tag is worth avoiding, or sharing among threads. */
    private static final int MANY_SOURCES = 200;

    /** A source with the number of its documents of each kind, which is empty if that is unknown. */
    private record Surveyed(Source source, Map<Kind, Long> counts) {}

    private final Settings settings;
    private final GivenSchemas given;
    private final List<Surveyed> surveyed;
    private final Map<Kind, Long> counts = new LinkedHashMap<>();
    private final Map<Kind, String> names;

    /** The kinds that are read, the most common first. */
    private final List<Kind> chosen;

    private final Set<Kind> passedOver = new LinkedHashSet<>();

    private DocumentKinds(List<Source> sources, Settings settings, boolean readsThrough) {
        this.settings = settings;
        this.given = new GivenSchemas(settings);
        this.surveyed = survey(sources, readsThrough);
        surveyed.forEach(each -> each.counts().forEach((kind, count) -> counts.merge(kind, count, Long::sum)));
        if (counts.size() > MOST_KINDS) {
            throw new LimitException(
                    null,
                    "The documents have " + Messages.count(counts.size()) + " different roots, and at most "
                            + MOST_KINDS + " kinds are read at once. Divide the inputs.");
        }
        this.names = KindNames.apart(counts.keySet());
        this.chosen = choose();
    }

    /**
     * Reads the first tag of each source, and sorts them.
     *
     * @param settings may name schemas on the local disk, and a {@code root} to pick. They shape every kind's schema;
     *     a path applies to the kinds that have it.
     * @throws SchemaException if the root could mean several kinds
     */
    public static DocumentKinds of(List<Source> sources, Settings settings) {
        return new DocumentKinds(sources, settings, false);
    }

    /**
     * Reads the schemas that settings name, for a job that would otherwise find their faults only when documents come.
     *
     * @throws EspalierException if one is missing or wrong
     */
    public static void checkSchemas(Settings settings) {
        GivenSchemas given = new GivenSchemas(settings);
        given.all().forEach(given::possibleRoots);
    }

    /** Returns the root element of a source's first document, unless it is blank or broken or can be read only once. */
    public static Optional<QName> rootOf(Source source, Settings settings) {
        return new Survey(settings.applyTo(ReadLimits.DEFAULT))
                .count(source.framedByDefault(Framing.NONE.with(settings)), 1).keySet().stream()
                        .findFirst()
                        .map(Kind::root);
    }

    /**
     * Returns the documents of a source that the setting {@code root} picks, for those who divide sources among
     * machines and so cannot sort them all at once. There are none if the source holds only other kinds.
     */
    public static Optional<Source> pick(Source source, Settings settings) {
        Optional<String> root = settings.text(Setting.ROOT);
        if (root.isEmpty()) {
            return Optional.of(source);
        }
        DocumentKinds alone = of(List.of(source), settings.with(Setting.SCHEMA, List.of()));
        return alone.counts.isEmpty() || !alone.chosen.isEmpty()
                ? Optional.of(alone.documents().get(0))
                : Optional.empty();
    }

    private List<Surveyed> survey(List<Source> sources, boolean readsThrough) {
        Survey survey = new Survey(settings.applyTo(ReadLimits.DEFAULT));
        Framing framing = Framing.NONE.with(settings);
        boolean asked = expectsSeveral() || settings.text(Setting.ROOT).isPresent();
        List<Source> framed =
                sources.stream().map(source -> source.framedByDefault(framing)).toList();
        boolean many = framed.size() > MANY_SOURCES;
        if (many
                && !asked
                && given.haveOneRoot()
                && survey.commonRoot(framed).flatMap(given::declaring).isPresent()) {
            return framed.stream().map(source -> new Surveyed(source, Map.of())).toList();
        }
        List<Surveyed> all = (many && settings.number(Setting.THREADS, 1) > 1
                        ? framed.parallelStream()
                        : framed.stream())
                .map(source -> new Surveyed(source, survey.count(source, isBulk(source) ? FIRST_DOCUMENTS : 1)))
                .collect(Collectors.toCollection(ArrayList::new));
        boolean mixed = asked
                || readsThrough
                || (all.stream().map(Surveyed::source).anyMatch(DocumentKinds::isBulk) && laterKindWouldGoUnnoticed())
                || all.stream()
                                .flatMap(each -> each.counts().keySet().stream())
                                .distinct()
                                .count()
                        > 1;
        all.replaceAll(each -> mixed && isBulk(each.source())
                ? new Surveyed(each.source(), survey.count(each.source(), Long.MAX_VALUE))
                : each);
        return all;
    }

    /** Returns whether a bulk file may hold a second kind that has a schema, and no failing inference would tell. */
    private boolean laterKindWouldGoUnnoticed() {
        return given.all().isEmpty() ? settings.skipsBadFiles() : !given.haveOneRoot();
    }

    private static boolean isBulk(Source source) {
        return source.framing().isMultiDocument()
                || source.framing().documentPath().isPresent();
    }

    private boolean expectsSeveral() {
        return settings.flag(Setting.ALL_KINDS, false);
    }

    private List<Kind> choose() {
        List<Kind> fitting = new ArrayList<>(counts.keySet());
        if (counts.size() > 1) {
            fitting.removeIf(kind ->
                    !given.all().isEmpty() && given.declaring(kind.root()).isEmpty() && !expectsSeveral());
        }
        Optional<String> root = settings.text(Setting.ROOT);
        if (root.isPresent()) {
            fitting.removeIf(kind -> !isNamed(kind, root.get()));
            if (fitting.size() > 1) {
                throw new SchemaException("Several kinds of document have the root " + Messages.quote(root.get()) + ": "
                        + Messages.list(fitting.stream().map(names::get).toList()) + ". Name one" + Setting.ROOT.hint()
                        + ".");
            }
            counts.keySet().stream()
                    .filter(kind -> !fitting.isEmpty() && !fitting.contains(kind))
                    .forEach(passedOver::add);
        } else if (!fitting.stream().allMatch(Kind::isWebPage)) {
            fitting.removeIf(
                    kind -> kind.isWebPage() && given.declaring(kind.root()).isEmpty());
        }
        fitting.sort(Comparator.comparing(kind -> -requireNonNull(counts.get(kind))));
        return fitting;
    }

    private boolean isNamed(Kind kind, String root) {
        String name = root.strip().replaceFirst("^/", "");
        return name.startsWith("{")
                ? name.equals(
                        "{" + kind.root().getNamespaceURI() + "}" + kind.root().getLocalPart())
                : name.substring(name.indexOf(':') + 1).equals(kind.root().getLocalPart())
                        || List.of(KindNames.of(kind.root()), requireNonNull(names.get(kind)))
                                .contains(name.replaceAll("[.-]", "_"));
    }

    /** Returns the sources that are to be read: all, unless the setting {@code root} picks one kind. */
    public List<Source> documents() {
        return chosen.size() == 1
                ? documentsOf(chosen.get(0))
                : surveyed.stream().map(Surveyed::source).toList();
    }

    /** Returns the number of documents of each kind that the setting {@code root} leaves out, by the kind's name. */
    public Map<String, Long> passedOver() {
        Map<String, Long> byName = new TreeMap<>();
        passedOver.forEach(kind -> byName.put(names.get(kind), counts.get(kind)));
        return Collections.unmodifiableMap(byName);
    }

    private List<Source> documentsOf(Kind kind) {
        List<Source> documents = new ArrayList<>();
        for (Surveyed each : surveyed) {
            Set<Kind> held = each.counts().keySet();
            if (held.isEmpty()
                    || !held.stream().allMatch(other -> chosen.contains(other) || passedOver.contains(other))) {
                if (kind.equals(chosen.get(0))) {
                    documents.add(each.source());
                }
            } else if (held.contains(kind)) {
                Source source = each.source();
                documents.add(
                        held.size() == 1
                                ? source
                                : source.framed(source.framing().only(kind.root())));
            }
        }
        return documents;
    }

    /**
     * Makes the schemas, and returns the kinds in the order of their names. There is at least one.
     *
     * @throws SchemaException if a schema cannot be made, or no kind has a path that the settings name
     */
    public List<DocumentKind> list() {
        try {
            return makeSchemas();
        } catch (EspalierException maybeAnotherKind) {
            List<Source> sources = surveyed.stream().map(Surveyed::source).toList();
            if (sources.stream().anyMatch(DocumentKinds::isBulk)) {
                DocumentKinds all = new DocumentKinds(sources, settings, true);
                if (all.chosen.size() > chosen.size()) {
                    return all.makeSchemas();
                }
            }
            throw maybeAnotherKind;
        }
    }

    private List<DocumentKind> makeSchemas() {
        try (Sources usedBy = Sources.find(settings.all(Setting.KEEP_USED_BY))) {
            if (chosen.size() < 2) {
                Kind kind = chosen.isEmpty() ? null : chosen.get(0);
                List<Source> documents = documents();
                HierarchicalSchema schema =
                        builderOf(kind, documents, usedBy.list()).build();
                return List.of(
                        new DocumentKind(names.getOrDefault(kind, KindNames.of(schema.root())), schema, documents));
            }
            List<DocumentKind> kinds = new ArrayList<>();
            Set<Edit> unapplied = new LinkedHashSet<>();
            for (Kind kind : chosen) {
                List<Source> documents = documentsOf(kind);
                SchemaBuilder builder =
                        builderOf(kind, documents, usedBy.list()).skippingAbsentPaths();
                builder.edits().stream().filter(edit -> !edit.path().isEmpty()).forEach(unapplied::add);
                kinds.add(new DocumentKind(requireNonNull(names.get(kind)), builder.build(), documents));
            }
            kinds.forEach(kind -> kind.schema().options().edits().forEach(unapplied::remove));
            if (!unapplied.isEmpty()) {
                Edit edit = unapplied.iterator().next();
                throw new SchemaException("Cannot " + edit.verb() + " " + edit.path()
                        + ": none of these kinds of document has that path: "
                        + Messages.list(chosen.stream().map(names::get).toList()) + ".");
            }
            kinds.sort(Comparator.comparing(DocumentKind::name));
            return List.copyOf(kinds);
        }
    }

    /**
     * Returns the one kind, for work that takes one schema.
     *
     * @throws SchemaException if there are several
     */
    public DocumentKind only() {
        if (chosen.size() > 1) {
            throw new SchemaException("There are several kinds of document: "
                    + Messages.list(chosen.stream().map(names::get).toList()) + ". Pick one" + Setting.ROOT.hint()
                    + ".");
        }
        return makeSchemas().get(0);
    }

    /** Without a kind, the sources are blank or none of them is what was asked for, which reading them will report. */
    private SchemaBuilder builderOf(@Nullable Kind kind, List<Source> documents, List<Source> usedBy) {
        if (documents.isEmpty() && given.all().size() > 1) {
            throw new SchemaException(
                    "Without documents to choose among " + given.all() + ", only XSDs can be given together.");
        }
        boolean hasChoice = expectsSeveral() || given.all().size() > 1;
        Optional<SchemaFiles> files = kind != null && hasChoice ? given.declaring(kind.root()) : Optional.empty();
        if (files.isEmpty() && !(kind != null && expectsSeveral())) {
            files = given.all().stream().findFirst();
        }
        SchemaBuilder builder = files.map(given::builderOf)
                .orElseGet(() -> HierarchicalSchema.fromSamples(documents))
                .documents(documents)
                .settings(settings);
        if (kind != null && (counts.size() > 1 || isPickedByName(kind))) {
            builder.root("{" + kind.root().getNamespaceURI() + "}" + kind.root().getLocalPart());
        }
        List<Source> samples = usedBy.stream()
                .filter(sample -> kind == null
                        || counts.size() == 1
                        || rootOf(sample, settings).equals(Optional.of(kind.root())))
                .toList();
        return samples.isEmpty() ? builder : builder.keepUsedBy(samples);
    }

    private boolean isPickedByName(Kind kind) {
        return settings.text(Setting.ROOT)
                .filter(root -> !root.endsWith(kind.root().getLocalPart()))
                .isPresent();
    }
}
