package dev.espalier.internal.sample;

import dev.espalier.DocumentFormat;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.split.Splitter;
import dev.espalier.internal.split.UnpackingAhead;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.WrongRoot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * What any number of samples show, path by path. It does not depend on their order, and its size does not depend on
 * theirs. Not thread-safe while samples are added; after a failure it must be dropped.
 */
public final class Statistics {
    /** Below this many paths, merging some would save too little to be worth a pass. */
    private static final int FEW_PATHS = 4_096;

    private static final int CHUNK_BYTES = 1 << 21;

    /** Its only child is the root element. */
    final SampledContent document = new SampledContent();
    /** The prefix for each namespace. */
    final Map<String, String> prefixes = new TreeMap<>();

    final boolean json;
    private String firstSample = "the earlier samples";
    /** JSON: whether an earlier schema takes its roots for the items of an array, as all later ones must. */
    private boolean rootsAreItems;

    private PathMatcher records = PathMatcher.of(List.of());

    private long paths;
    private long crowdedAt;

    public Statistics(boolean json) {
        this.json = json;
    }

    /** From now on, takes no element at these paths for a map. */
    public Statistics withRecordsAt(List<String> paths) {
        records = PathMatcher.of(paths.stream()
                .flatMap(path -> NodePath.parseForReading(path).branches().stream())
                .toList());
        return this;
    }

    /** Returns the contents of the elements that are never taken for maps. */
    Set<SampledContent> records() {
        record Visit(SampledContent content, PathMatcher at) {}
        Map<String, String> namespaces = new HashMap<>();
        prefixes.forEach((namespace, prefix) -> namespaces.putIfAbsent(prefix, namespace));
        Set<SampledContent> found = new HashSet<>();
        Set<Visit> seen = new HashSet<>();
        for (Deque<Visit> next = new ArrayDeque<>(List.of(new Visit(document, records))); !next.isEmpty(); ) {
            Visit visit = next.remove();
            if (!visit.at().isEmpty() && seen.add(visit)) {
                if (visit.at().matchesElement()) {
                    found.add(visit.content());
                }
                for (SampledMember child : visit.content().children.list()) {
                    next.add(new Visit(child.content.current(), visit.at().child(child.name, namespaces)));
                }
            }
        }
        return found;
    }

    /**
     * Reads samples, skipping those that are blank.
     *
     * @throws SchemaException if they have different roots
     */
    public Statistics add(Iterable<Source> samples, ReadLimits limits) {
        return add(samples, limits, new Workers("", 1, null));
    }

    /** Does the same, and has other threads read ahead in a large sample. */
    public Statistics add(Iterable<Source> samples, ReadLimits limits, Workers workers) {
        DocumentInput input = DocumentInput.of(json ? DocumentFormat.JSON : DocumentFormat.XML, limits);
        allow(limits);
        OpenElements open = new OpenElements();
        for (Source sample : samples) {
            open.push(document);
            try (DocumentReader reader = input.open(UnpackingAhead.of(sample, workers))) {
                scan(new SampleScanner(this, open, reader, limits, false), reader, workers);
            }
            open.pop();
        }
        compact(limits, null);
        return this;
    }

    private static void scan(SampleScanner scanner, DocumentReader reader, Workers workers) {
        try (Splitter splitter =
                Splitter.of(scanner, reader, workers, CHUNK_BYTES, () -> true).orElse(null)) {
            while (splitter == null ? scanner.advance() : splitter.advance()) {
                // Reading adds to the statistics.
            }
        }
    }

    /** Sets how many paths there can be before some must be merged. */
    void allow(ReadLimits limits) {
        crowdedAt = Math.min(FEW_PATHS, limits.maxNames());
    }

    /** Moves into these the statistics of other samples with the same root, which must not be used afterwards. */
    public Statistics absorb(Statistics other, ReadLimits limits) {
        other.prefixes.forEach(this::addPrefix);
        rootsAreItems |= other.rootsAreItems;
        document.merge(other.document);
        compact(limits, null);
        return this;
    }

    /** Returns whether both have seen a root, and the same one. */
    public boolean hasRootOf(Statistics other) {
        return !document.children.isEmpty()
                && other.document.children.find(document.children.list().get(0).name) != null;
    }

    /** Takes a root that is new to these statistics. */
    void addRoot(DocumentReader reader) {
        if (document.children.isEmpty()) {
            firstSample = reader.location().source();
        } else {
            throw new SchemaException(
                    reader.location(),
                    "The root element is " + new QName(reader.namespace(), reader.localName()) + ", but in "
                            + firstSample + " it is " + document.children.list().get(0).name
                            + ". A schema has one root." + WrongRoot.KINDS_ADVICE
                            + WrongRoot.aliasAdvice(
                                    reader.localName(), document.children.list().get(0).name),
                    null);
        }
    }

    /**
     * Returns the graph of the samples so far. Samples that are added later can widen it, but take no path away.
     *
     * @throws SchemaException if all samples were blank
     */
    public ElementGraph publish() {
        if (document.children.isEmpty() && !json) {
            throw new SchemaException("There is nothing to infer a schema from: no sample holds an element.");
        }
        if (document.children.isEmpty()) {
            // An empty array is a whole answer, of no records.
            addMember(document.children, "", JsonNames.ROOT.getLocalPart()).inArray = true;
        }
        while (MapFinder.mergeLikely(document, records(), json)) {
            merge();
        }
        document.children.list().get(0).alone &= !rootsAreItems;
        for (SampledContent content : document.reachable()) {
            if (content.kinds.contains(JsonKind.ARRAY) && content.children.find(JsonNames.ITEM) == null) {
                SampledMember item = addMember(content.children, JsonNames.NAMESPACE, JsonNames.ITEM.getLocalPart());
                item.repeats = true;
                item.inArray = true;
            }
        }
        return new GraphPublisher(this).graph();
    }

    /** Returns statistics that can take more samples and leave these as they are. */
    public Statistics copy() {
        Statistics copy = new Statistics(json);
        copy.prefixes.putAll(prefixes);
        Map<SampledContent, SampledContent> copies = new HashMap<>(Map.of(document, copy.document));
        UnaryOperator<SampledContent> copyOf =
                content -> copies.computeIfAbsent(content, original -> new SampledContent());
        for (SampledContent content : document.reachableWithAttributes()) {
            copyOf.apply(content).addOwn(content);
            copy(content.children, copyOf.apply(content).children, copyOf);
            copy(content.attributes, copyOf.apply(content).attributes, copyOf);
        }
        return copy;
    }

    /**
     * Decides what becomes of the guesses that the last graph had to make, such as text for an element that was always
     * empty. Unless they may be revised, rows that exist rely on them.
     */
    public Statistics settleGuesses(boolean revisable) {
        for (SampledContent content : document.reachableWithAttributes()) {
            if (content.hasText && content.type == null) {
                content.type = revisable ? null : ValueType.STRING;
                content.hasText = !revisable;
            }
        }
        if (json && !revisable) {
            keepWhatIsUsual();
        }
        return this;
    }

    /** Rows that exist say only how they differ from what their schema finds usual, so more samples must not change that. */
    private void keepWhatIsUsual() {
        for (SampledContent parent : document.reachable()) {
            for (SampledMember member : parent.children.list()) {
                SampledContent content = member.content;
                if (member.published && content.usualKind == null && content.kinds.size() <= 1) {
                    content.usualKind = content.kinds.stream().findAny().orElse(JsonKind.STRING);
                }
                if (parent.equals(document)) {
                    rootsAreItems = member.published && !member.alone;
                } else {
                    member.wasSingle = member.published && !member.repeats;
                }
            }
        }
    }

    private void copy(SampledMembers from, SampledMembers into, UnaryOperator<SampledContent> copyOf) {
        for (SampledMember member : from.list()) {
            into.add(newMember(member.name, copyOf.apply(member.content))).add(member);
        }
    }

    SampledMember addMember(SampledMembers siblings, String namespace, String localName) {
        paths++;
        return siblings.add(newMember(SampledMembers.interned(new QName(namespace, localName)), new SampledContent()));
    }

    SampledMember newMember(QName name, SampledContent content) {
        boolean data = json && MapKeys.DATA.takes(name.getNamespaceURI(), name.getLocalPart());
        return new SampledMember(name, data ? MapKeys.ENTRY : name, content);
    }

    void addSubtype(SampledContent content, QName subtype) {
        paths += content.subtypes.add(subtype) ? 1 : 0;
    }

    /** Keeps the alphabetically first prefix of a namespace, so that the order of the samples does not matter. */
    void addPrefix(String namespace, String prefix) {
        if (!prefix.isEmpty() && !namespace.isEmpty()) {
            String known = prefixes.get(namespace);
            if (known == null || prefix.compareTo(known) < 0) {
                prefixes.put(namespace, prefix);
                paths += known == null ? 1 : 0;
            }
        }
    }

    boolean isCrowded() {
        return paths > crowdedAt;
    }

    /** Merges what is certain to be merged in the end, and refuses to go on if too many paths are left. */
    void compact(ReadLimits limits, @Nullable Location location) {
        merge();
        if (paths > limits.maxNames()) {
            throw new LimitException(
                    location,
                    "The samples have more than " + Messages.count(limits.maxNames()) + " distinct paths. Give a schema"
                            + " instead or, if you trust the input, raise the limit" + Setting.MAX_NAMES.hint() + ".");
        }
        // Growing by a share of the size keeps the time of all passes linear.
        crowdedAt = Math.max(Math.min(Math.max(FEW_PATHS, paths * 2), limits.maxNames()), paths + paths / 4);
    }

    private void merge() {
        boolean merged;
        do {
            merged = MapFinder.mergeCertain(document, records(), json) || Recursion.fold(document);
        } while (merged);
        paths = prefixes.size();
        for (SampledContent content : document.reachable()) {
            paths += content.subtypes.size() + settle(content.children) + settle(content.attributes);
        }
    }

    /** Drops all references to what was merged away, and returns how many members there are. */
    private static int settle(SampledMembers members) {
        members.first = null;
        for (SampledMember member : members.list()) {
            member.content = member.content.current();
            member.forgetSurroundings();
        }
        return members.size();
    }
}
