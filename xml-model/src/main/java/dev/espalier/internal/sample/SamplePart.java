package dev.espalier.internal.sample;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.xml.DocumentReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scans a run of sibling records into statistics of its own, which then join those of their sample. */
final class SamplePart implements Divisible.Part {
    /** The element that a scanner has paused in. Statistics do not depend on what is around them, so any will do. */
    record Parent(SampleScanner main, SampledContent content, boolean areRoots, ReadLimits limits)
            implements Divisible.Parent {
        @Override
        public List<String> recordNames() {
            return content.current().children.list().stream()
                    .filter(child -> child.repeats || areRoots)
                    .map(child -> child.name.getLocalPart())
                    .toList();
        }

        @Override
        public boolean isCurrent() {
            return true;
        }

        @Override
        public Divisible.Part start(DocumentReader reader) {
            return new SamplePart(this, reader);
        }
    }

    private final Parent parent;
    private final Statistics statistics = new Statistics(false);
    private final OpenElements open = new OpenElements();
    private final OpenElements.Frame records;
    private final SampleScanner scanner;
    private @Nullable SampledMember first;

    private SamplePart(Parent parent, DocumentReader reader) {
        this.parent = parent;
        statistics.allow(parent.limits);
        open.push(parent.areRoots ? statistics.document : new SampledContent());
        this.records = open.top();
        this.scanner = new SampleScanner(statistics, open, reader, parent.limits, true);
        scanner.pauseAfterRecords(0);
    }

    @Override
    public boolean advance() {
        if (!scanner.advance()) {
            throw new DataException("The records end here.");
        }
        first = first == null ? records.lastChild : first;
        return scanner.isPaused();
    }

    @Override
    public boolean fits() {
        return scanner.isPaused() && (!parent.areRoots || parent.main.statistics.hasRootOf(statistics));
    }

    @Override
    public void handOver() {
        Statistics whole = parent.main.statistics;
        statistics.prefixes.forEach(whole::addPrefix);
        parent.main.open.append(records, requireNonNull(first), parent.main::compact);
    }
}
