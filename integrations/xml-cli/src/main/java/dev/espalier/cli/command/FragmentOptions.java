package dev.espalier.cli.command;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.Fragment;
import dev.espalier.build.Value;
import dev.espalier.files.TableFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** What each row becomes: an element made from its columns or XML text. For an edit, it is a value or nothing. */
final class FragmentOptions {
    @ArgGroup(exclusive = false)
    private @Nullable ElementOptions element;

    @Option(names = "--fragment", paramLabel = "COLUMN", description = "The column that holds each row's XML text.")
    private String column = "";

    @Option(names = "--xml", paramLabel = "TEXT", description = "The same XML text for each row, or for no rows.")
    private @Nullable String xml;

    @Option(
            names = "--set",
            paramLabel = "COLUMN",
            description = "Set the text or attribute at the path to this column.")
    private @Nullable String valueColumn;

    @Option(names = "--value", paramLabel = "TEXT", description = "Set it to this text.")
    private @Nullable String value;

    @Option(names = "--remove", description = "Remove what is at the path.")
    boolean remove;

    boolean needsRows() {
        return xml == null && value == null && !remove;
    }

    /** Returns the value to set, if that is what is asked for. */
    Optional<Value> value(TableFile.@Nullable Pass rows) {
        return Optional.ofNullable(value)
                .map(Value::constant)
                .or(() -> Optional.ofNullable(valueColumn)
                        .map(name -> Value.column(requireNonNull(rows).column(name))));
    }

    Fragment fragment(TableFile.@Nullable Pass rows) {
        if (xml != null) {
            return Fragment.xml(Value.constant(xml));
        }
        return element != null
                ? element.fragment(requireNonNull(rows))
                : Fragment.xml(requireNonNull(rows).column(column));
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
