package dev.espalier.parse.internal.views;

import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.ValidatingReader;
import dev.espalier.parse.internal.split.SplittingMachine;
import dev.espalier.schema.HierarchicalSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads documents into the tables of some views, in one pass. */
public final class ViewProgram implements Program {
    private final Automaton automaton;
    private final @Nullable ElementGraph graph;
    private final DocumentInput input;

    public ViewProgram(
            @Nullable HierarchicalSchema schema, List<ViewSpec> views, ReadLimits limits, boolean validating) {
        if (schema == null && validating) {
            throw ValidatingReader.noXsd();
        }
        this.automaton = new Automaton(schema, views);
        this.graph = schema == null ? null : Internals.plan(schema).graph();
        this.input = schema == null
                ? DocumentInput.ofAnyFormat(limits)
                : ValidatingReader.inputOf(Internals.plan(schema), limits, validating);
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
    public Machine start(Pass pass, DocumentReader reader) {
        return SplittingMachine.around(new ViewMachine(automaton, graph, pass, reader, null), pass, reader);
    }
}
