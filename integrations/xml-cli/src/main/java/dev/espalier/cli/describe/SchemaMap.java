package dev.espalier.cli.describe;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.espalier.Column;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.schema.HierarchicalSchema;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The source-to-target map as CSV: each XPath with its group, column and type. */
public final class SchemaMap {
    /** UBL's invoice has millions of paths. */
    private static final int MOST_PATHS = 100_000;

    private final Hierarchy hierarchy;
    private final boolean everyUse;
    private final List<Hierarchy.Use> uses = new ArrayList<>();
    private final Set<String> open = new HashSet<>();
    private long paths;

    private SchemaMap(Hierarchy hierarchy, boolean everyUse) {
        this.hierarchy = hierarchy;
        this.everyUse = everyUse;
        visit(hierarchy.root());
    }

    public static String of(HierarchicalSchema schema, Terminal terminal) {
        Hierarchy hierarchy = new Hierarchy(schema);
        SchemaMap map = new SchemaMap(hierarchy, true);
        if (map.paths > MOST_PATHS) {
            terminal.note(
                    "The schema has too many paths to list, so the groups below a shared group are listed only under its first use.");
            map = new SchemaMap(hierarchy, false);
        }
        StringWriter text = new StringWriter();
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text);
        csv.writeRecord("xpath", "group", "column", "type");
        for (Hierarchy.Use use : map.uses) {
            for (Column column : Hierarchy.mapped(use.group())) {
                csv.writeRecord(
                        use.pathOf(column),
                        use.group().name(),
                        column.name(),
                        column.type().toString());
            }
        }
        return text.toString();
    }

    /** Lists a recursive group once more inside itself, and stops there. */
    private void visit(Hierarchy.Use use) {
        uses.add(use);
        paths += 1 + Hierarchy.mapped(use.group()).size();
        if ((everyUse ? paths <= MOST_PATHS : use.isFirst())
                && open.add(use.group().name())) {
            hierarchy.below(use).forEach(this::visit);
            open.remove(use.group().name());
        }
    }
}
