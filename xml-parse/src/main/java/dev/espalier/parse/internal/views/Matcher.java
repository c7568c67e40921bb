package dev.espalier.parse.internal.views;

import dev.espalier.internal.paths.Route;
import dev.espalier.internal.paths.Step;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the automaton through the tags of one source, starting scopes and rows and handing matches over. */
final class Matcher {
    private final Automaton automaton;
    private final DocumentReader reader;
    private final Collector collector;
    private final NameBindings names;
    private final Backlog[] backlogs;
    private final String source;
    private final @Nullable Defaults defaults;
    private final Supplier<@Nullable String> elementDefault = this::elementDefault;
    private Frame[] frames = {new Frame(), new Frame()};

    /** The depth of the frame that is being set up or read; the document's is 0. */
    private int depth;

    Matcher(
            Automaton automaton,
            DocumentReader reader,
            Collector collector,
            Backlog[] backlogs,
            @Nullable Defaults defaults,
            String source) {
        this.source = source;
        this.automaton = automaton;
        this.reader = reader;
        this.collector = collector;
        this.names = new NameBindings(reader, automaton.edges);
        this.backlogs = backlogs;
        this.defaults = defaults;
    }

    int depth() {
        return depth;
    }

    void startDocument() {
        for (Level rowPath : automaton.rowPaths) {
            enter(rowPath.start, new Scope(rowPath, source), Condition.TRUE, false);
        }
        arriveInLoops(frames[0]);
    }

    void endSource() {
        names.finish();
    }

    /** Returns whether the element at whose start tag the reader is has become the innermost frame. */
    boolean startTag() {
        Frame parent = frames[depth];
        String localName = reader.localName();
        boolean pushed = false;
        if (!parent.loops.isEmpty() || collector.isCapturing()) {
            pushed = true;
            push(localName, parent);
        }
        for (int i = 0; i < parent.seekerCount; i++) {
            Seeker seeker = parent.seekers[i];
            for (Edge edge : seeker.state.childEdges(localName)) {
                if (!seeker.condition.fails()) {
                    if (!pushed) {
                        pushed = true;
                        push(localName, parent);
                    }
                    follow(edge, seeker, seeker.scope, seeker.condition);
                }
            }
        }
        if (pushed) {
            arriveInLoops(frames[depth]);
        }
        return pushed;
    }

    /** Returns whether nothing inside the innermost frame's element matters. */
    boolean isContentIrrelevant() {
        return frames[depth].seekerCount == 0 && !collector.isCapturing();
    }

    private void push(String localName, Frame parent) {
        if (++depth == frames.length) {
            frames = Arrays.copyOf(frames, depth * 2);
        }
        if (frames[depth] == null) {
            frames[depth] = new Frame();
        }
        Frame frame = frames[depth];
        frame.localName = localName;
        frame.namespace = reader.namespace();
        for (int i = 0; i < parent.loops.size(); i++) {
            Seeker loop = parent.loops.get(i);
            if (!loop.condition.fails()) {
                frame.loop(loop.state, loop.scope, loop.condition, false);
            }
        }
    }

    /** Takes an edge to the current element if its name and predicates allow. A step to itself has no seeker. */
    private void follow(Edge edge, @Nullable Seeker seeker, Scope scope, Condition condition) {
        Frame frame = frames[depth];
        Condition named = names.test(edge, frame.namespace, frames[depth <= 1 ? depth : depth - 1].namespace);
        if (named.fails()) {
            return;
        }
        Condition passes = Condition.TRUE;
        for (Edge.Check check : edge.checks) {
            if (check.level() != null) {
                passes = passes.and(new Condition.Found(open(check.level(), null)));
            } else if (check.filter() instanceof Step.Position position) {
                int number = seeker == null
                        ? 1
                        : seeker.counter(check.counter()).next(passes, edge.localName == null ? null : frame.namespace);
                passes = number == position.number() ? passes : Condition.FALSE;
            } else if (check.filter() instanceof Step.Named name
                    && !name.localName().equals(frame.localName)) {
                passes = Condition.FALSE;
            }
            if (passes.fails()) {
                return;
            }
        }
        enter(edge.target, scope, condition.and(named).and(passes), edge.step.defaulted());
    }

    private Scope open(Level level, @Nullable Scope used) {
        Scope scope = used != null ? used : new Scope(level, source);
        if (used != null) {
            used.reopen();
        }
        frames[depth].scopes.add(scope);
        enter(level.start, scope, Condition.TRUE, defaults != null);
        return scope;
    }

    private void enter(State state, Scope scope, Condition condition, boolean defaulted) {
        if (state.hasChildren) {
            frames[depth].seek(state, scope, condition);
        }
        arrive(state, scope, condition, defaulted);
    }

    /** Does what loops call for, once every way into them is known. Each can only add loops that sort after it. */
    private void arriveInLoops(Frame frame) {
        for (int i = 0; i < frame.loops.size(); i++) {
            Seeker loop = frame.loops.get(i);
            arrive(loop.state, loop.scope, loop.condition, defaults != null);
        }
    }

    private void arrive(State state, Scope scope, Condition condition, boolean defaulted) {
        Frame frame = frames[depth];
        for (Target target : state.targets) {
            Match match = collector.element(target, scope, condition, frame, defaulted);
            if (match != null && target.nested() != null) {
                match.nested = open(target.nested().levels.get(0), match.nested);
            }
        }
        for (Level ancestor : state.ancestors) {
            if (frame.scopeOf(ancestor) == null) {
                open(ancestor, null);
            }
        }
        if (state.rows != null && depth > 0) {
            startRow(state.rows, condition);
        }
        for (int i = 0; i < state.attributes.length && depth > 0; i++) {
            readAttributes(state.attributes[i], scope, condition);
        }
        for (Edge edge : state.selves) {
            if (edge.takes(frame.localName)) {
                follow(edge, null, scope, condition);
            }
        }
        if (state.descendants != null) {
            frame.loop(state.descendants, scope, condition, true);
        }
        if (!state.doneAtStart.isEmpty()) {
            seal(state.doneAtStart, scope, condition);
        }
        if (!state.doneAtEnd.isEmpty()) {
            frame.seals.add(new Frame.Seal(state.doneAtEnd, scope, condition));
        }
    }

    private void startRow(Table table, Condition condition) {
        Backlog backlog = backlogs[table.levels.get(0).view];
        HeldRow row = backlog.newRow(condition);
        @Nullable Scope[] scopes = row.scopes;
        for (int i = 0; i < scopes.length; i++) {
            Level level = table.levels.get(i);
            int at = level.up == Route.FROM_DOCUMENT ? 0 : depth - level.up;
            Scope scope = i == 0 ? open(level, scopes[0]) : at < 0 ? null : frames[at].scopeOf(level);
            if (scope != null) {
                scope.wanted = true;
            }
            scopes[i] = scope;
        }
        backlog.add(row, collector.bytes());
    }

    private void readAttributes(Edge edge, Scope scope, Condition condition) {
        boolean found = false;
        for (int i = 0; i < reader.attributeCount(); i++) {
            Condition named = edge.takes(reader.attributeLocalName(i))
                    ? names.test(edge, reader.attributeNamespace(i), "")
                    : Condition.FALSE;
            if (!named.fails()) {
                found = true;
                offer(edge, scope, condition.and(named), reader.attributeValue(i));
            }
        }
        String byDefault =
                !found && edge.step.defaulted() && defaults != null ? defaults.ofAttribute(edge, frames, depth) : null;
        if (byDefault != null) {
            offer(edge, scope, condition, new Chars().set(byDefault));
        }
    }

    private void offer(Edge edge, Scope scope, Condition condition, Chars value) {
        for (Target target : edge.target.targets) {
            collector.attribute(target, scope, condition, value);
        }
    }

    private @Nullable String elementDefault() {
        return defaults == null ? null : defaults.ofElement(frames, depth);
    }

    private static void seal(List<Target> targets, Scope scope, Condition condition) {
        for (int i = 0; i < targets.size() && condition.holds(); i++) {
            scope.cell(targets.get(i)).sealed = true;
        }
    }

    /** Ends the innermost frame, and returns whether that may have settled a row. */
    boolean endTag() {
        Frame frame = frames[depth];
        boolean news = frame.captured != null && collector.finish(frame, elementDefault);
        if (!frame.scopes.isEmpty() || !frame.seals.isEmpty()) {
            news |= closeScopes(frame);
        }
        frame.seekerCount = 0;
        if (!frame.loops.isEmpty()) {
            frame.loops.clear();
        }
        depth = Math.max(0, depth - 1);
        return news;
    }

    private boolean closeScopes(Frame frame) {
        boolean news = !frame.seals.isEmpty();
        for (int i = 0; i < frame.scopes.size(); i++) {
            Scope scope = frame.scopes.get(i);
            scope.open = false;
            news |= scope.level.use != Level.Use.NESTED_ROW;
            if (scope.wanted || scope.level.use == Level.Use.PREDICATE) {
                names.confirm(scope.level);
            }
        }
        for (int i = 0; i < frame.scopes.size(); i++) {
            if (frame.scopes.get(i).level.isAwaited()) {
                frame.scopes.get(i).recheck();
            }
        }
        for (int i = 0; i < frame.seals.size(); i++) {
            Frame.Seal seal = frame.seals.get(i);
            seal(seal.targets(), seal.scope(), seal.condition());
        }
        frame.scopes.clear();
        frame.seals.clear();
        return news;
    }
}
