package dev.espalier.spark.internal.scan;

import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RowGroups;
import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.input.Reading;
import dev.espalier.spark.internal.rows.SparkTypes;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** One group or view of some files, as a table that Spark can read. */
public final class GroupTable implements SupportsRead {
    private final Input input;
    private final Reading reading;
    private final String group;
    private final StructType struct;

    private GroupTable(Input input, Reading reading, Group group) {
        this.input = input;
        this.reading = reading;
        this.group = group.name();
        this.struct = SparkTypes.structOf(SparkTypes.tableOf(group));
    }

    /** Returns the table that the options of an input ask for. */
    public static GroupTable of(Input input) {
        Reading reading = input.options().view().map(input::view).orElseGet(input::groups);
        return of(input, reading, input.options().group().orElse(null));
    }

    /** Returns the group with a name, or the only one. */
    public static GroupTable of(Input input, Reading reading, @Nullable String name) {
        // Compiling on the driver also reports a wrong option before any task starts.
        List<Group> groups = reading.flattener().get().groups();
        if (Reject.GROUP.name().equals(name) && !groups.contains(Reject.GROUP)) {
            throw new SchemaException(
                    "There are no rejects unless the option badValues, unknownContent or badFiles is \"reject\".");
        }
        if (name != null) {
            return new GroupTable(
                    input, reading, RowGroups.of(groups, List.of()).group(name).group());
        }
        if (groups.stream().filter(group -> !group.equals(Reject.GROUP)).count() > 1) {
            throw new SchemaException(groups.stream()
                    .map(Group::name)
                    .collect(Collectors.joining(", ", "Set the option group to one of: ", ".")));
        }
        return new GroupTable(input, reading, groups.get(0));
    }

    @Override
    public String name() {
        return "espalier " + group;
    }

    @Override
    @SuppressWarnings("deprecation") // A provider still has to return a struct, and columns() derives from this.
    public StructType schema() {
        return struct;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new SupportsPushDownRequiredColumns() {
            private StructType wanted = struct;

            @Override
            public void pruneColumns(StructType required) {
                wanted = required;
            }

            @Override
            public Scan build() {
                return new GroupScan(input, new GroupReader.Factory(reading, group, wanted));
            }
        };
    }
}
