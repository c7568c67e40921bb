package dev.espalier.parse.internal.groups;

import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.input.DocumentInput;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.XmlReader;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.ValidatingReader;
import java.util.List;
import javax.xml.validation.Schema;
import org.jspecify.annotations.Nullable;

/** Flattens documents into the groups of a schema. */
public final class GroupProgram implements Program {
    private final List<Group> groups;
    private final StateTable states;
    private final DocumentInput input;
    private final @Nullable Schema validator;

    public GroupProgram(Plan plan, ReadLimits limits, boolean validating) {
        this.groups = plan.groups();
        this.states = new StateTable(plan);
        this.input = DocumentInput.of(plan.graph(), limits, plan.origin().dtd());
        this.validator = validating ? ValidatingReader.validatorOf(plan) : null;
    }

    @Override
    public List<Group> groups() {
        return groups;
    }

    @Override
    public DocumentReader open(Source source) {
        DocumentReader reader = input.open(source);
        return validator == null ? reader : new ValidatingReader(reader, validator);
    }

    @Override
    public Machine start(Pass pass, DocumentReader reader) {
        GroupMachine machine = new GroupMachine(pass, reader, states.document(), true);
        boolean splits = pass.workers().exist()
                && reader instanceof XmlReader xml
                && xml.isLargerThan(2L * pass.settings().chunkBytes());
        return splits ? new SplittingMachine(pass, (XmlReader) reader, machine, states) : machine;
    }
}
