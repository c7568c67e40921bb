package dev.espalier.parse.internal.views;

import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.ExcludedContent;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.SplittingMachine;
import dev.espalier.schema.HierarchicalSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads documents into the tables of some views, in one pass. */
public final class ViewProgram implements Program {
    private final Automaton automaton;
    private final @Nullable ElementGraph graph;
    private final Exclusions excluded;
    private final DocumentInput input;

    public ViewProgram(@Nullable HierarchicalSchema schema, List<ViewSpec> views, ReadLimits limits) {
        this.automaton = new Automaton(schema, views);
        this.graph = schema == null ? null : Internals.plan(schema).graph();
        this.excluded = graph == null ? Exclusions.NONE : ExcludedContent.of(graph);
        this.input = schema == null
                ? DocumentInput.ofAnyFormat(limits)
                : DocumentInput.of(
                        Internals.plan(schema).graph(),
                        limits,
                        Internals.plan(schema).origin().dtd());
    }

    @Override
    public List<Group> groups() {
        return List.copyOf(automaton.groups);
    }

    @Override
    public DocumentReader open(Source source) {
        return input.open(source);
    }

    @Override
    public Machine start(Pass pass, DocumentReader source) {
        DocumentReader reader = excluded.equals(Exclusions.NONE) ? source : new ExcludingReader(source, excluded);
        return SplittingMachine.around(new ViewMachine(automaton, graph, pass, reader, null), pass, reader);
    }
}
