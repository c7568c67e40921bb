package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.SyntaxException;
import dev.espalier.build.internal.hierarchy.mapped.Formula;
import dev.espalier.build.internal.hierarchy.mapped.MappingParser;
import dev.espalier.build.internal.hierarchy.mapped.SectionSpec;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says where the columns of your own tables go in a schema's documents. Immutable. It names paths and not groups, so it
 * holds for any layout. It is serializable if its constants are.
 *
 * <pre>{@code
 * Mapping.of(
 *     Mapping.at("/run/header").constant("id", "R-7").count("count", "transfers").sum("total", "transfers", "amount"),
 *     Mapping.at("/run/payment").from("payments").column("debtor/name", "name"),
 *     Mapping.at("/run/payment/transfer").from("transfers").on("payment_id", "id").column("amount", "amount"));
 * }</pre>
 */
public final class Mapping implements Serializable {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // List.copyOf gives a serializable list.
    private final List<SectionSpec> sections;

    private Mapping(List<SectionSpec> sections) {
        this.sections = List.copyOf(sections);
    }

    /** Returns a mapping of some sections. */
    public static Mapping of(Section... sections) {
        return new Mapping(Stream.of(sections).map(section -> section.spec).toList());
    }

    /**
     * Reads a mapping file, which is UTF-8.
     *
     * @throws EspalierException if it cannot be read; a {@link SyntaxException} names the line at fault
     */
    public static Mapping load(Path file) {
        try {
            return new Mapping(MappingParser.parse(Files.readString(file), file.toString()));
        } catch (CharacterCodingException e) {
            throw new EspalierException(Location.of(file.toString()), "The mapping is not in UTF-8. Save it so.", e);
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
    }

    /**
     * Reads the text of a mapping file.
     *
     * @throws SyntaxException naming the line at fault
     */
    public static Mapping parse(String text) {
        return new Mapping(MappingParser.parse(text, "mapping"));
    }

    /** Starts a section about the element at an absolute path. */
    public static Section at(String path) {
        return new Section(SectionSpec.at(requireNonNull(path, "path"), null));
    }

    /** Returns the sections in the order in which they were given. */
    public List<Section> sections() {
        return sections.stream().map(Section::new).toList();
    }

    List<SectionSpec> specs() {
        return sections;
    }

    /**
     * What goes at and below one path. Immutable: each method returns a changed copy. The paths that it takes start at
     * the section's element, such as {@code Nm}, {@code Amt/@Ccy}, {@code AdrLine[2]} or {@code .} for its own text.
     */
    public static final class Section {
        private final SectionSpec spec;

        private Section(SectionSpec spec) {
            this.spec = spec;
        }

        /** Writes the element once for each row of a table, in the table's order. */
        public Section from(String table) {
            return new Section(spec.from(requireNonNull(table, "table")));
        }

        /**
         * Puts each row under the row of the table above that has the same value. Call it again for a composite key.
         * Numbers are equal by value, and everything else by its text.
         */
        public Section on(String column, String parentColumn) {
            return new Section(spec.on(column, parentColumn));
        }

        /**
         * Makes one element of all the rows that agree in these columns, as a denormalized table needs. Sections below
         * that name the same table get those rows.
         */
        public Section by(String... columns) {
            return new Section(spec.by(List.of(columns)));
        }

        /** Sends a column to a path. A null writes nothing. */
        public Section column(String path, String column) {
            return with(path, new Formula.Column(column));
        }

        /** Sends one value to a path, for every row. */
        public Section constant(String path, Object value) {
            return with(path, new Formula.Constant(requireNonNull(value, "value")));
        }

        /**
         * Sends the number of some rows to a path: of those below the nearest row that holds both them and the path.
         *
         * @param rows the name of a table, or the end of its section's path
         */
        public Section count(String path, String rows) {
            return with(path, new Formula.Total(rows, null));
        }

        /** Sends the exact sum of a column to a path, over the rows that {@link #count} would count. */
        public Section sum(String path, String rows, String column) {
            return with(path, new Formula.Total(rows, requireNonNull(column, "column")));
        }

        /** Returns the absolute path. */
        public String path() {
            return spec.path();
        }

        /** Returns the table given to {@link #from}, if any. */
        public Optional<String> table() {
            return Optional.ofNullable(spec.table());
        }

        /** Returns the first arguments of {@link #on}. */
        public List<String> keys() {
            return spec.keys();
        }

        /** Returns the second arguments of {@link #on}. */
        public List<String> parentKeys() {
            return spec.parentKeys();
        }

        /** Returns the columns given to {@link #by}. */
        public List<String> groupingColumns() {
            return spec.by();
        }

        private Section with(String path, Formula formula) {
            return new Section(spec.with(new SectionSpec.Assignment(path, formula, null)));
        }
    }
}
