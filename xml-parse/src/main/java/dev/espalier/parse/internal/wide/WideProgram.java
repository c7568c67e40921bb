package dev.espalier.parse.internal.wide;

import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.WideLayout;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.groups.GroupProgram;
import dev.espalier.parse.internal.run.Machine;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Program;
import dev.espalier.parse.internal.run.Tables;
import java.util.List;
import java.util.stream.IntStream;

/** Flattens documents into one group, in which each row has the values of its ancestors too. */
public final class WideProgram implements Program {
    private final GroupProgram narrow;
    private final Tables narrowTables;
    private final Group wide;
    private final List<GroupShare> parts;

    /** Compiles a plan that has a group for each repeating path. */
    public WideProgram(Plan plan, ReadLimits limits) {
        this.narrow = new GroupProgram(plan, limits);
        this.narrowTables = Tables.of(narrow);
        WideLayout layout = WideLayout.of(plan);
        this.wide = layout.group();
        this.parts = IntStream.range(0, plan.groups().size())
                .mapToObj(i ->
                        new GroupShare(i, plan.groups().get(i), layout.columns().get(i)))
                .toList();
    }

    @Override
    public List<Group> groups() {
        return List.of(wide);
    }

    @Override
    public DocumentReader open(Source source) {
        return narrow.open(source);
    }

    @Override
    public Machine start(Pass pass, DocumentReader reader) {
        Pass inner = pass.forProgram(narrow, narrowTables);
        return new WideMachine(pass, inner, narrow.start(inner, reader), narrowTables, parts);
    }
}
