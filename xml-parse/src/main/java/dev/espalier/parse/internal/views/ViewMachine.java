package dev.espalier.parse.internal.views;

import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.WrongRoot;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.spool.Spool;
import java.util.Arrays;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The hot loop of views: skips what no path can reach, and writes each row as soon as it and all before it are certain. */
final class ViewMachine implements Machine {
    private final Automaton automaton;
    private final @Nullable QName root;
    private final DocumentReader reader;
    private final Batches batches;
    private final Spool spool;
    private final Backlog[] backlogs;
    private final Collector collector;
    private final Matcher matcher;
    private final RowWriter writer;
    private boolean foundNothing = true;

    ViewMachine(Automaton automaton, @Nullable ElementGraph graph, Pass pass, DocumentReader reader) {
        this.automaton = automaton;
        this.root = graph == null ? null : graph.root().name();
        this.reader = reader;
        this.batches = pass.batches();
        this.spool = new Spool(pass.settings().batchBytes());
        this.backlogs = new Backlog[automaton.tables.size()];
        Arrays.setAll(backlogs, view -> new Backlog(automaton.tables.get(view), spool, pass));
        this.collector = new Collector(reader, pass.settings().limits());
        this.matcher = new Matcher(
                automaton,
                reader,
                collector,
                backlogs,
                graph == null ? null : new Defaults(graph, reader),
                pass.source().name());
        this.writer = new RowWriter(pass);
    }

    @Override
    public boolean advance() {
        boolean news = true;
        while (!news || !writeSettledRows()) {
            int event = collector.isCapturing() ? reader.next() : reader.nextTag();
            news = false;
            if (event == DocumentReader.START) {
                news = startTag();
            } else if (event == DocumentReader.END) {
                news = endTag();
            } else if (event == DocumentReader.TEXT && collector.isCapturing()) {
                collector.append(reader.text());
            } else if (event == DocumentReader.END_OF_INPUT) {
                matcher.endSource();
                return false;
            }
        }
        if (automaton.groups.size() > backlogs.length) {
            // Whoever reads a row needs its nested rows too, however few they are.
            batches.flushAll();
        }
        return true;
    }

    private boolean startTag() {
        boolean isRoot = matcher.depth() == 0;
        if (isRoot) {
            startDocument();
        }
        boolean matters = matcher.startTag();
        if (matters && matcher.seeksChildren()) {
            return false;
        }
        collector.passContent();
        return matters ? endTag() : isRoot && endDocument();
    }

    private boolean endTag() {
        boolean news = matcher.endTag();
        return matcher.depth() == 0 ? endDocument() : news;
    }

    /** Each top-level value of JSON is a document by itself. */
    private void startDocument() {
        if (root != null) {
            WrongRoot.check(reader, root);
        }
        foundNothing = false;
        matcher.startDocument();
    }

    private boolean endDocument() {
        matcher.endTag();
        return true;
    }

    /** Returns whether it stopped because a batch is ready. */
    private boolean writeSettledRows() {
        for (int view = 0; view < backlogs.length; view++) {
            for (HeldRow row = backlogs[view].pollSettled(); row != null; row = backlogs[view].pollSettled()) {
                if (row.condition.holds()) {
                    writer.write(automaton.tables.get(view), row.scopes);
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
    public void close() {
        spool.close();
    }
}
