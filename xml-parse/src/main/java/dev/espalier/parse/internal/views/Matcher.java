package dev.espalier.parse.internal.views;

import dev.espalier.internal.paths.Route;
import dev.espalier.internal.paths.Step;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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

    /** The depth of the innermost frame that is only a copy from another matcher, if any is. */
    private int borrowed = -1;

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
            enter(frames[0], rowPath.start, new Scope(rowPath, source), Condition.TRUE, false);
        }
        arriveInLoops(frames[0]);
    }

    /** Starts below the open elements of another matcher. */
    void startBelow(Ancestry ancestry, NameBindings.Known known) {
        frames = ancestry.frames();
        depth = frames.length - 1;
        borrowed = depth;
        names.assume(known);
    }

    Optional<Ancestry> ancestry() {
        return Ancestry.of(frames, depth);
    }

    boolean isBelow(Ancestry ancestry) {
        return ancestry.isLike(frames, depth);
    }

    NameBindings names() {
        return names;
    }

    void endSource() {
        names.finish();
    }

    /** Returns whether the element at whose start tag the reader is has become the innermost frame. */
    boolean startTag() {
        Frame parent = frames[depth];
        String localName = reader.localName();
        Frame frame = parent.isBusy && !parent.loops.isEmpty() ? pushLoops(parent) : null;
        for (int i = 0; i < parent.seekerCount; i++) {
            Seeker seeker = parent.seekers[i];
            for (Edge edge : seeker.state.childEdges(localName)) {
                if (!seeker.condition.fails()) {
                    frame = frame != null ? frame : push();
                    follow(frame, edge, seeker, seeker.scope, seeker.condition);
                }
            }
        }
        if (frame != null && frame.isBusy) {
            arriveInLoops(frame);
        }
        return frame != null;
    }

    /** Returns whether a path goes on below the innermost frame's element. */
    boolean seeksChildren() {
        return frames[depth].seekerCount > 0;
    }

    @SuppressWarnings("ReferenceEquality") // Storing a reference costs more than comparing it.
    private Frame push() {
        if (++depth == frames.length) {
            frames = Arrays.copyOf(frames, depth * 2);
            Arrays.setAll(frames, i -> i < depth ? frames[i] : new Frame());
        }
        Frame frame = frames[depth];
        String namespace = reader.namespace();
        if (frame.namespace != namespace) {
            frame.namespace = namespace;
        }
        if (defaults != null) {
            frame.localName = reader.localName();
        }
        frame.matchesAbove = collector.openMatches();
        return frame;
    }

    private Frame pushLoops(Frame parent) {
        Frame frame = push();
        for (int i = 0; i < parent.loops.size(); i++) {
            Seeker loop = parent.loops.get(i);
            if (!loop.condition.fails()) {
                frame.loop(loop.state, loop.scope, loop.condition, false);
            }
        }
        return frame;
    }

    /** Takes an edge to the current element if its name and predicates allow. A step to itself has no seeker. */
    private void follow(Frame frame, Edge edge, @Nullable Seeker seeker, Scope scope, Condition condition) {
        Condition passes = edge.checks.length == 0 && names.isCertain(edge, frame.namespace)
                ? condition
                : test(frame, edge, seeker, condition);
        if (!passes.fails()) {
            enter(frame, edge.target, scope, passes, edge.step.defaulted());
        }
    }

    private Condition test(Frame frame, Edge edge, @Nullable Seeker seeker, Condition condition) {
        Condition named = names.test(edge, frame.namespace, frames[depth <= 1 ? depth : depth - 1].namespace);
        Condition passes = Condition.TRUE;
        for (int i = 0; i < edge.checks.length && !named.fails() && !passes.fails(); i++) {
            Edge.Check check = edge.checks[i];
            if (check.level() != null) {
                passes = passes.and(new Condition.Found(open(check.level(), null)));
            } else if (check.filter() instanceof Step.Position position) {
                if (seeker != null && depth - 1 == borrowed) {
                    throw Ancestry.needed();
                }
                int number = seeker == null
                        ? 1
                        : seeker.counter(check.counter()).next(passes, edge.localName == null ? null : frame.namespace);
                passes = number == position.number() ? passes : Condition.FALSE;
            } else if (check.filter() instanceof Step.Named name
                    && !name.localName().equals(localName())) {
                passes = Condition.FALSE;
            }
        }
        return condition.and(named).and(passes);
    }

    private String localName() {
        return depth == 0 ? "" : reader.localName();
    }

    private Scope open(Level level, @Nullable Scope used) {
        Scope scope = used != null ? used : new Scope(level, source);
        if (used != null) {
            used.reopen();
        }
        Frame frame = frames[depth];
        frame.isBusy = true;
        frame.scopes.add(scope);
        enter(frame, level.start, scope, Condition.TRUE, defaults != null);
        return scope;
    }

    private void enter(Frame frame, State state, Scope scope, Condition condition, boolean defaulted) {
        if (state.hasChildren) {
            frame.seek(state, scope, condition);
        }
        arrive(frame, state, scope, condition, defaulted);
    }

    /** Does what loops call for, once every way into them is known. Each can only add loops that sort after it. */
    private void arriveInLoops(Frame frame) {
        for (int i = 0; i < frame.loops.size(); i++) {
            Seeker loop = frame.loops.get(i);
            arrive(frame, loop.state, loop.scope, loop.condition, defaults != null);
        }
    }

    private void arrive(Frame frame, State state, Scope scope, Condition condition, boolean defaulted) {
        for (Target target : state.targets) {
            Match match = collector.element(target, scope, condition, defaulted);
            if (match != null && target.nested() != null) {
                match.nested = open(target.nested().levels[0], match.nested);
            }
        }
        for (int i = 0; i < state.attributes.length && depth > 0; i++) {
            readAttributes(state.attributes[i], scope, condition);
        }
        if (state.isBusy) {
            branch(frame, state, scope, condition);
        }
    }

    private void branch(Frame frame, State state, Scope scope, Condition condition) {
        for (Level ancestor : state.ancestors) {
            if (frame.scopeOf(ancestor) == null) {
                open(ancestor, null);
            }
        }
        if (state.rows != null && depth > 0) {
            startRow(state.rows, condition);
        }
        for (Edge edge : state.selves) {
            if (edge.takes(localName())) {
                follow(frame, edge, null, scope, condition);
            }
        }
        if (state.descendants != null) {
            frame.loop(state.descendants, scope, condition, true);
        }
        if (!state.doneAtStart.isEmpty()) {
            seal(state.doneAtStart, scope, condition);
        }
        if (!state.doneAtEnd.isEmpty()) {
            frame.isBusy = true;
            frame.seals.add(new Frame.Seal(state.doneAtEnd, scope, condition));
        }
    }

    private void startRow(Table table, Condition condition) {
        Backlog backlog = backlogs[table.levels[0].view];
        HeldRow row = backlog.newRow(condition);
        @Nullable Scope[] scopes = row.scopes;
        for (int i = 0; i < scopes.length; i++) {
            Level level = table.levels[i];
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
            if (edge.takes(reader.attributeLocalName(i))) {
                Condition named = names.test(edge, reader.attributeNamespace(i), "");
                if (!named.fails()) {
                    found = true;
                    offer(edge, scope, condition.and(named), reader.attributeValue(i));
                }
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
        if (depth == borrowed) {
            throw Ancestry.needed();
        }
        Frame frame = frames[depth];
        boolean news = collector.finish(frame.matchesAbove, elementDefault);
        if (frame.isBusy) {
            news |= closeScopes(frame);
        }
        frame.seekerCount = 0;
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
        frame.loops.clear();
        frame.isBusy = false;
        return news;
    }
}
