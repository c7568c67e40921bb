package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.OutputOptions;
import dev.espalier.SchemaException;
import dev.espalier.Settings;
import dev.espalier.SyntaxException;
import dev.espalier.build.internal.hierarchy.mapped.MappingParser;
import dev.espalier.build.internal.hierarchy.mapped.MappingStarter;
import dev.espalier.build.internal.hierarchy.mapped.SectionSpec;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.path.Step;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says where the columns of your own tables go in a schema's documents. Immutable. It names paths and not groups, so it
 * holds for any layout. It is serializable if its constants are, and no value has a function.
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

    private final Settings head;

    private Mapping(MappingParser.Parsed parts) {
        this.sections = List.copyOf(parts.sections());
        this.head = parts.head();
    }

    /** Returns a mapping of some sections. */
    public static Mapping of(Section... sections) {
        return new Mapping(new MappingParser.Parsed(
                Stream.of(sections).map(section -> section.spec).toList(), Settings.NONE));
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

    /** Returns the text of a mapping file to start from, with a line for each value that a schema requires. */
    public static String starter(HierarchicalSchema schema) {
        return MappingStarter.of(Internals.plan(schema));
    }

    /** Starts a section about the element at an absolute path. */
    public static Section at(String path) {
        return new Section(SectionSpec.at(requireNonNull(path, "path"), null));
    }

    /** Returns the sections in the order in which they were given. */
    public List<Section> sections() {
        return sections.stream().map(Section::new).toList();
    }

    /**
     * Returns the sections with their paths as a schema spells them, so that one is below another if its path starts with
     * that one's.
     *
     * @throws SchemaException if the schema lacks a path
     */
    public List<Section> sectionsIn(HierarchicalSchema schema) {
        ElementGraph graph = Internals.plan(schema).graph();
        PathResolver resolver = PathResolver.of(graph, Map.of());
        return sections.stream()
                .map(section -> new Section(section.movedTo(
                        "/" + resolver.member(section.path(), null).spelt(graph, 0))))
                .toList();
    }

    /** Returns the local name of the root element, if its first path has one. It tells which root of an XSD is meant. */
    public Optional<String> rootName() {
        try {
            return sections.stream()
                    .findFirst()
                    .flatMap(first ->
                            NodePath.parse(first.path()).steps().stream().findFirst())
                    .filter(step -> step.axis() == Step.Axis.CHILD)
                    .map(Step::onlyName);
        } catch (SchemaException noXPath) {
            // It may be spelt in JSON's keys. If it is wrong, building says so, with its line.
            return Optional.empty();
        }
    }

    /** Returns whether it names its files or limits their rows, so that its documents are written one by one. */
    public boolean isAboutFiles() {
        return sections.stream().anyMatch(SectionSpec::isAboutFiles);
    }

    /** Returns some options with what they leave open about the head taken from the mapping. */
    OutputOptions withHead(OutputOptions options) {
        return options.withHead(
                options.head().orElse(head.applyTo(OutputOptions.DEFAULT).head()));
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
            return new Section(spec.on(spec.on().and(column, parentColumn)));
        }

        /**
         * Makes one element of all the rows that agree in these columns, as a denormalized table needs. Sections below
         * that name the same table get those rows.
         */
        public Section by(String... columns) {
            return new Section(spec.by(List.of(columns)));
        }

        /**
         * Makes a tree of any depth. A row whose column is not null goes at a path below the element of the row that has
         * the same value in its id column. The element there must have the type of the section's own.
         */
        public Section nest(String path, String column, String idColumn) {
            return with(new SectionSpec.Nest(path, SectionSpec.Keys.NONE.and(column, idColumn), null));
        }

        /** Sends a value to a path. A null writes nothing. */
        public Section value(String path, Value value) {
            return with(new SectionSpec.Assignment(path, value.formula, null));
        }

        /** Sends a {@linkplain Value#column column} to a path. */
        public Section column(String path, String column) {
            return value(path, Value.column(column));
        }

        /** Sends one value to a path. An optional element whose columns are all null is left out with its constants. */
        public Section constant(String path, Object value) {
            return value(path, Value.constant(value));
        }

        /** Sends the {@linkplain Value#count number} of some rows to a path. */
        public Section count(String path, String rows) {
            return value(path, Value.count(rows));
        }

        /** Sends the exact {@linkplain Value#sum sum} of a column to a path. */
        public Section sum(String path, String rows, String column) {
            return value(path, Value.sum(rows, Value.column(column)));
        }

        /** Names the {@linkplain Document#fileName file} of each document after a value of its root row. */
        public Section fileName(Value name) {
            return with(new SectionSpec.FileName(name.formula, null));
        }

        /**
         * Starts another document after so many of this section's rows. Each has the elements above its rows, with
         * counts and sums of its own. The column {@code _file_number} then counts the documents from 1.
         */
        public Section fileLimit(int rows) {
            if (rows < 1) {
                throw new IllegalArgumentException("A file must hold at least 1 row, not " + rows);
            }
            return with(new SectionSpec.FileLimit(rows, null));
        }

        /** Allows this section's rows to be written again in each document that another's {@link #fileLimit} makes. */
        public Section fileRepeat() {
            return with(new SectionSpec.FileRepeat(null));
        }

        /** Returns whether its rows are {@linkplain #nest nested}. */
        public boolean isNested() {
            return spec.has(SectionSpec.Nest.class);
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
            return spec.on().own();
        }

        /** Returns the second arguments of {@link #on}. */
        public List<String> parentKeys() {
            return spec.on().parents();
        }

        /** Returns the columns given to {@link #by}. */
        public List<String> groupingColumns() {
            return spec.by();
        }

        private Section with(SectionSpec.Statement statement) {
            return new Section(spec.with(statement));
        }
    }
}
