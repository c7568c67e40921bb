package dev.espalier.parse.internal.groups;

import dev.espalier.Framing;
import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.graph.ExcludedContent;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.SplittingMachine;
import java.util.List;

/** Flattens documents into the groups of a schema. */
public final class GroupProgram implements Program {
    private final List<Group> groups;
    private final StateTable states;
    private final Exclusions excluded;
    private final DocumentInput input;

    public GroupProgram(Plan plan, ReadLimits limits) {
        this.groups = plan.groups();
        this.states = new StateTable(plan);
        this.excluded = ExcludedContent.of(plan.graph());
        this.input = DocumentInput.of(plan.graph(), limits, plan.origin().dtd());
    }

    @Override
    public List<Group> groups() {
        return groups;
    }

    @Override
    public DocumentReader open(Source source) {
        return input.open(source);
    }

    @Override
    public Machine start(Pass pass, DocumentReader reader) {
        Framing framing =
                pass.source().framedByDefault(pass.settings().framing()).framing();
        boolean withComments = pass.settings().keepsComments()
                && !framing.isMultiDocument()
                && framing.documentPath().isEmpty();
        DocumentReader events = withComments ? new CommentReader(reader) : reader;
        GroupMachine machine = new GroupMachine(pass, events, states.document(), excluded, null, states.hasPrefixes());
        return withComments ? machine : SplittingMachine.around(machine, pass, reader);
    }
}
