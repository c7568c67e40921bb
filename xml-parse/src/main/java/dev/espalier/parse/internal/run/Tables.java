package dev.espalier.parse.internal.run;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.parse.report.Reject;
import java.util.List;
import java.util.stream.Stream;

/** The groups that a run can fill, with the rejects last, and their column types. */
@SuppressWarnings("ArrayRecordComponent") // Tables share these arrays and never change them.
public record Tables(List<Group> groups, DataType[][] types) {
    public static Tables of(Program program) {
        List<Group> groups = Stream.concat(program.groups().stream(), Stream.of(Reject.GROUP))
                .toList();
        return new Tables(groups, groups.stream().map(CellTable::typesOf).toArray(DataType[][]::new));
    }

    int rejects() {
        return groups.size() - 1;
    }
}
