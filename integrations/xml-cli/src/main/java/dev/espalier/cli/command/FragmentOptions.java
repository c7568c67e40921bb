package dev.espalier.cli.command;

import dev.espalier.build.Fragment;
import dev.espalier.files.TableFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** What each row of a join becomes: an element made from its columns, or the XML text in one of them. */
final class FragmentOptions {
    @ArgGroup(exclusive = false)
    private @Nullable ElementOptions element;

    @Option(names = "--fragment", paramLabel = "COLUMN", description = "The column that holds each row's XML text.")
    private String column = "";

    Fragment fragment(TableFile.Pass rows) {
        return element != null ? element.fragment(rows) : Fragment.xml(rows.column(column));
    }

    static final class ElementOptions {
        @Option(
                names = "--element",
                paramLabel = "NAME",
                required = true,
                description = "The element that each row becomes.")
        private String name = "";

        @Option(names = "--attributes", paramLabel = "NAME[=COLUMN]", split = ",", description = "Its attributes.")
        private List<String> attributes = new ArrayList<>();

        @Option(names = "--children", paramLabel = "NAME[=COLUMN]", split = ",", description = "Its child elements.")
        private List<String> children = new ArrayList<>();

        @Option(names = "--text", paramLabel = "COLUMN", description = "Its text.")
        private @Nullable String text;

        @Option(names = "--cdata", description = "Write text as CDATA.")
        private boolean cdata;

        Fragment fragment(TableFile.Pass rows) {
            Fragment row = Fragment.element(name);
            for (String attribute : attributes) {
                row = row.attribute(nameOf(attribute), rows.column(columnOf(attribute, rows)));
            }
            row = text == null ? row : withText(row, rows.column(text));
            for (String child : children) {
                row = row.child(withText(Fragment.element(nameOf(child)), rows.column(columnOf(child, rows))));
            }
            return row;
        }

        private Fragment withText(Fragment element, String column) {
            return cdata ? element.cdata(column) : element.text(column);
        }

        private static String nameOf(String pair) {
            return pair.split("=", 2)[0].strip();
        }

        /** Returns what follows the = sign, or else the name, whose prefix the header may lack. */
        private static String columnOf(String pair, TableFile.Pass rows) {
            String column = pair.substring(pair.indexOf('=') + 1).strip();
            return pair.contains("=") || rows.findColumn(column).isPresent()
                    ? column
                    : column.substring(column.indexOf(':') + 1);
        }
    }
}
