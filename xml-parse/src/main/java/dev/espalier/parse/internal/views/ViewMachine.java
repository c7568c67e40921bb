package dev.espalier.parse.internal.views;

import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.scratch.Spool;
import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NameIndex;
import dev.espalier.internal.xml.WrongRoot;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hot loop of views: skips what no path can reach, and writes each row as soon as it and all before it are certain. */
final class ViewMachine implements Machine, Divisible {
    private final Automaton automaton;
    private final @Nullable ElementGraph graph;
    private final DocumentReader reader;
    final Pass pass;
    private final Batches batches;
    private final Spool spool;
    private final Backlog[] backlogs;
    private final NameBindings names;
    private final FrameMatcher matcher;
    private final ViewRowWriter writer;
    private boolean foundNothing = true;

    /** The depth down to which the open elements, and one that has just ended, have given rows. */
    private int depthWithRows;

    private int pauseDepth = -1;

    /** Whether it has read nothing since the end tag of a record to pause after. */
    private boolean afterRecord;

    private boolean paused;

    ViewMachine(
            Automaton automaton,
            @Nullable ElementGraph graph,
            Pass pass,
            DocumentReader reader,
            @Nullable Ancestry ancestry) {
        this.automaton = automaton;
        this.graph = graph;
        this.reader = reader;
        this.pass = pass;
        this.batches = pass.batches();
        this.spool = new Spool(pass.settings().batchBytes(), pass.settings().temporaryFolder());
        this.backlogs = new Backlog[automaton.tables.size()];
        Arrays.setAll(backlogs, view -> new Backlog(automaton.tables.get(view), spool, pass));

        this.names = new NameBindings(reader, automaton.edges);
        SchemaDefaults defaults = graph == null ? null : new SchemaDefaults(graph, reader);
        MatchCollector collector =
                new MatchCollector(reader, defaults, pass.settings().limits());
        this.writer = new ViewRowWriter(pass, reader);
        ViewContext context = new ViewContext(
                automaton,
                names,
                collector,
                List.of(backlogs),
                writer,
                new SpareScopes(automaton.levels),
                pass.source().name(),
                graph != null);
        this.matcher = new FrameMatcher(context, ancestry);
    }

    /** Returns a machine for some records below the open elements of this one. */
    ViewMachine below(Ancestry ancestry, DocumentReader reader) {
        return new ViewMachine(automaton, graph, pass.forPart(), reader, ancestry);
    }

    @Override
    public boolean advance() {
        // A pause must not make rows, and so their errors, come sooner than they would have.
        boolean news = !paused;
        paused = false;
        while (!news || !writeSettledRows()) {
            if (afterRecord) {
                afterRecord = false;
                paused = true;
                return true;
            }
            ElementFrame top = matcher.top();
            ElementCapture textTakers = top.textTakers;
            if (textTakers == null && top.depth > 0 && top.depth > pauseDepth) {
                // Neither text nor the other children matter here, so the reader need not stop for them.
                int slot = reader.nextChild(top.childNames);
                news = slot != NameIndex.ABSENT ? startTag(slot) : endTag();
                continue;
            }
            int event = textTakers != null ? reader.next() : reader.nextTag();
            if (textTakers != null) {
                textTakers.take(event, top.depth);
            }
            news = false;
            if (event == DocumentReader.START) {
                news = startTag(top.childNames.slotOf(reader.localName()));
            } else if (event == DocumentReader.END) {
                news = endTag();
            } else if (event == DocumentReader.END_OF_INPUT) {
                names.finish();
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean startTag(int slot) {
        ElementFrame parent = matcher.top();
        depthWithRows = Math.min(depthWithRows, parent.depth);
        if (parent.depth == 0) {
            startDocument();
        }
        boolean news = matcher.startTag(slot);
        return matcher.top() == parent && (leaveElement() || news);
    }

    private boolean endTag() {
        boolean news = matcher.endTag();
        return leaveElement() || news;
    }

    /** Returns whether that was the root. */
    private boolean leaveElement() {
        int depth = matcher.top().depth;
        afterRecord = depth <= pauseDepth;
        if (depth > 0) {
            return false;
        }
        matcher.endTag();
        return true;
    }

    /** Each top-level value of JSON is a document by itself. */
    private void startDocument() {
        if (graph != null) {
            WrongRoot.check(reader, graph.root().name());
        } else {
            automaton.checkRoot(reader);
        }
        foundNothing = false;
        matcher.top().start();
    }

    /** Returns whether it stopped because a batch is ready. */
    private boolean writeSettledRows() {
        for (int view = 0; view < backlogs.length; view++) {
            for (HeldRow row = backlogs[view].pollSettled(); row != null; row = backlogs[view].pollSettled()) {
                if (row.condition.holds()) {

                    depthWithRows = matcher.top().depth + 1;
                    writer.write(view, automaton.tables.get(view), row.scopes);
                }
                if (batches.hasReady()) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public boolean foundNothing() {
        return foundNothing;
    }

    @Override
    public void pauseAfterRecords(int parentDepth) {
        pauseDepth = parentDepth;
    }

    @Override
    public boolean isPaused() {
        return paused;
    }

    @Override
    public boolean recordCounts() {
        return depthWithRows > matcher.top().depth;
    }

    @Override
    public Optional<Parent> parent() {
        return ViewPart.parentIn(this, reader.localName());
    }

    /** Returns whether no row, match or name is waiting for what is to come. */
    boolean isAtRest() {
        for (Backlog backlog : backlogs) {
            if (!backlog.isEmpty()) {
                return false;
            }
        }
        return !matcher.top().hasOpenMatches() && !names.hasGuesses();
    }

    Optional<Ancestry> ancestry() {
        return Ancestry.of(matcher.top(), automaton.childNames);
    }

    ElementFrame top() {
        return matcher.top();
    }

    NameBindings names() {
        return names;
    }

    long rowsWritten() {
        return writer.rows();
    }

    @Override
    public void close() {
        spool.close();
    }
}
